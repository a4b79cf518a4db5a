package external

import (
	"context"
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

	d := &p.details
	d.Call = prose.SafeLine(p.callText(), 300)
	d.Answer = string(p.job.Form)
	d.Files = p.job.KnownFiles()
	d.Learns = greeting.Listener != "" || greeting.Closes
	d.Incomplete = len(greeting.Skipped) > 0
	d.SlowStart = len(greeting.SkippedFor(protocol.TooSlow)) > 0
	for _, name := range greeting.Types {
		d.Types = append(d.Types, prose.SafeName(name))
	}

	if uncalled := guess.Listener(greeting.Functions, p.job.Move); greeting.Listener == "" && uncalled != "" {
		note := uncalled + " is never called. To be told the result of each game, it must take (won, state)."
		d.Notes = append(d.Notes, prose.SafeLine(note, 300))
	}
	d.Notes = append(d.Notes, notesOnSkipped(greeting)...)
}

// callText returns what is called for a move, as the user would write it. It returns "" if that is
// unknown.
func (p *Program) callText() string {
	move := p.job.Move
	switch {
	case len(p.job.Calls) > 0:
		return p.job.Calls[0]
	case move.Ref == "":
		return ""
	}

	name := move.Name
	if move.Owner != nil {
		name = move.Owner.Name + "()." + name
	}
	return strings.TrimPrefix(name, "module.exports.") + "(piles)"
}
