package external

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// A Program is a bot that was built and is known to start.
type Program struct {
	job          *build.Job
	launch       build.Launch
	fresh        bool
	lists        bool // its adapter can list its functions
	log          *log
	checkMachine func(context.Context) error

	name     string
	digest   string
	listener string // its function that hears results, if it has one
	details  Details
}

// Details say how a bot is run. Their texts are safe to print.
type Details struct {
	Call   string   // what is called for a move, if that is known
	Answer string   // the form of its answer
	Notes  []string // such as what was left out in order to load it
	Types  []string // the bot's class, and all that it extends or implements
	// Incomplete is set if a statement was left out for being slow or for
	// failing. The bot may then play worse than it does for its author.
	Incomplete bool
	// Guesses is set if the bot had to be searched for. The first one plays.
	Guesses []Guess
}

// A Guess is a value for [Options].Call and Answer, and how it did on a few positions.
type Guess struct {
	Call, Answer string
	Asked, Legal int
	Right        int // legal answers that let no win go
}

// Name returns the name that the bot gave, or else that of its file.
func (p *Program) Name() string { return p.name }

// Digest returns a hash of the bot's own files.
func (p *Program) Digest() string { return p.digest }

// Details returns how the bot is run.
func (p *Program) Details() Details {
	d := p.details
	d.Notes = slices.Clone(d.Notes)
	d.Types = slices.Clone(d.Types)
	d.Guesses = slices.Clone(d.Guesses)
	return d
}

// New returns a player, which starts a process of its own when it is first needed.
func (p *Program) New() *Player {
	return &Player{program: p, stdout: tail{log: p.log}, stderr: tail{log: p.log}}
}

func (p *Program) describe(g protocol.Greeting) {
	p.listener = prose.SafeName(g.Listener)
	move := p.job.Move
	unheard := guess.Listener(g.Functions, move)
	if g.Listener == "" && unheard != "" {
		note := unheard + " is never called: to hear each result, it has to take (won, state)."
		p.details.Notes = append(p.details.Notes, prose.SafeLine(note, 300))
	}
	if move.Owner != nil {
		move.Name = move.Owner.Name + "()." + move.Name
	}
	if move.Ref != "" {
		p.details.Call = prose.SafeLine(strings.TrimPrefix(move.Name, "module.exports.")+"(piles)", 300)
	}
	if len(p.job.Calls) > 0 {
		p.details.Call = prose.SafeLine(p.job.Calls[0], 300)
	}
	for _, name := range g.Types {
		p.details.Types = append(p.details.Types, prose.SafeName(name))
	}
	p.details.Answer = string(p.job.Form)
	p.details.Notes = append(p.details.Notes, notesOn(g.Skipped)...)
	p.details.Incomplete = slices.ContainsFunc(g.Skipped, func(s protocol.Skip) bool {
		return s.Cause != "input" && s.Cause != "exit"
	})
}

// notesOn words the skipped statements, a note for each cause.
func notesOn(skipped []protocol.Skip) (notes []string) {
	const guard = " Put code that plays under a main guard: in Python, if __name__ == \"__main__\":"
	for _, kind := range []struct{ cause, why string }{
		{"input", "it reads input as the file loads." + guard},
		{"exit", "it exits as the file loads." + guard},
		{"slow", "it did not finish in time. If the bot needs it, allow more with Options.StartTime."},
		{"missing", "a module is missing"},
		{"error", "it failed as the file loaded"},
	} {
		var places []string
		detail := ""
		for _, s := range skipped {
			if s.Cause == kind.cause && !slices.Contains(places, s.Place) {
				places = append(places, s.Place)
				detail = cmp.Or(detail, s.Detail)
			}
		}
		if places == nil {
			continue
		}
		note := fmt.Sprintf("Left out the statement at %s, since %s", prose.List(places, 4), kind.why)
		if kind.cause == "missing" || kind.cause == "error" {
			note += " (" + detail + ")."
		}
		notes = append(notes, prose.SafeLine(note, 600))
	}
	for _, s := range skipped {
		names, changed := strings.CutPrefix(s.Detail, "changed ")
		if changed {
			note := fmt.Sprintf("Before it was stopped, the statement at %s changed %s. "+
				"If the move depends on that, set it in an Options.Adapter.", s.Place, names)
			notes = append(notes, prose.SafeLine(note, 600))
		}
	}
	return notes
}
