package external

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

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
	startTime    time.Duration
	noSaving     bool
	canList      bool // whether its adapter can list the bot's functions
	log          *log
	checkMachine func(context.Context) error

	name     string
	digest   string
	listener string // the name of the bot's function that receives results, if it has one
	details  Details
}

// Details say how a bot is run. Their texts are safe to print.
type Details struct {
	Call   string   // what is called for a move, if that is known
	Answer string   // the form of its answer
	Notes  []string // things that the user should know, such as what was skipped to load the bot
	Types  []string // the bot's class, and all that it extends or implements
	Files  []string // the files and folders that it is known to read

	// Incomplete is set if any statement was skipped in order to load the bot. The bot may then
	// play worse than it does for its author.
	Incomplete bool
	// SlowStart is set if a statement was skipped because it did not finish within
	// [Options].StartTime.
	SlowStart bool
	// Learns is set if the bot has a function that receives results, or one in which it may save.
	Learns bool

	// Guesses lists the calls that could be the move, if the move had to be searched for. The first
	// one plays.
	Guesses []Guess
	// WhyGuessed then says what the bot would need in order to have a standard move.
	WhyGuessed string
}

// A Guess is a call that could be a bot's move, and how it did on a few positions.
type Guess struct {
	Call, Answer string // the values for [Options].Call and [Options].Answer
	Asked, Legal int    // how many positions it was given, and how many of its answers were legal
	Right        int    // how many legal answers did not miss a win
}

// Name returns the name that the bot gave, or else that of its file.
func (p *Program) Name() string { return p.name }

// Digest returns a hash of the bot's own files.
func (p *Program) Digest() string { return p.digest }

// Details returns how the bot is run.
func (p *Program) Details() Details {
	d := p.details
	d.Notes = slices.Clone(d.Notes)
	d.Files = slices.Clone(d.Files)
	d.Types = slices.Clone(d.Types)
	d.Guesses = slices.Clone(d.Guesses)
	return d
}

// New returns a player, which starts a process of its own when it is first needed.
func (p *Program) New() *Player {
	return &Player{program: p, stdout: tail{log: p.log}, stderr: tail{log: p.log}}
}

// describe fills in the program's details from the greeting of its first start.
func (p *Program) describe(greeting protocol.Greeting) {
	p.listener = prose.SafeName(greeting.Listener)
	p.details.Learns = greeting.Listener != "" || greeting.Closes

	move := p.job.Move
	if uncalled := guess.Listener(greeting.Functions, move); greeting.Listener == "" && uncalled != "" {
		note := uncalled + " is never called. To be told the result of each game, it must take (won, state)."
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
	for _, name := range greeting.Types {
		p.details.Types = append(p.details.Types, prose.SafeName(name))
	}

	p.details.Answer = string(p.job.Form)
	p.details.Files = p.job.KnownFiles()
	p.details.Notes = append(p.details.Notes, notesOn(greeting.Skipped)...)
	p.details.Incomplete = len(greeting.Skipped) > 0
	p.details.SlowStart = slices.ContainsFunc(greeting.Skipped, func(s protocol.Skip) bool { return s.Cause == "slow" })
}

// notesOn describes the skipped statements, with a note for each cause.
func notesOn(skipped []protocol.Skip) (notes []string) {
	for _, kind := range []struct{ cause, why string }{
		{"input", "it reads input while the file loads"},
		{"exit", "it exits while the file loads"},
		{"slow", "it did not finish in time"},
		{"missing", "a module is missing"},
		{"error", "it failed while the file loaded"},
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

		note := fmt.Sprintf("nimarena skipped the statement at %s, because %s", prose.List(places, 4), kind.why)
		switch kind.cause {
		case "missing", "error":
			note += " (" + detail + ")."
		case "slow":
			note += ". The bot plays without it."
		default:
			note += ". To avoid this, put the code that plays a game under this line: " + mainGuard(places[0])
		}
		notes = append(notes, prose.SafeLine(note, 600))
	}

	for _, s := range skipped {
		if names, ok := strings.CutPrefix(s.Detail, "changed "); ok {
			note := fmt.Sprintf("Before it was stopped, the statement at %s changed %s. "+
				"If your move depends on that, set it outside the game's own code.", s.Place, names)
			notes = append(notes, prose.SafeLine(note, 600))
		}
	}
	return notes
}

// mainGuard returns the line that keeps code from running as a file loads, for a place such as bot.js:3.
func mainGuard(place string) string {
	if strings.Contains(place, "js:") {
		return "if (require.main === module) { ... }"
	}
	return `if __name__ == "__main__":`
}
