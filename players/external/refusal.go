package external

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// This file writes the errors for a source that has no standard move, and in which trying the
// functions found no single move either. A call "plays" if it made legal moves when it was tried.

const (
	maxCandidatesShown = 5
	maxFunctionsShown  = 20
	maxClueLength      = 300
	refusalWidth       = 100
)

// refuseUnclear returns the error for a bot in which some calls play, but none is clearly the move.
func (b *bot) refuseUnclear(greeting protocol.Greeting, found findings, why string) error {
	b.clues.Guesses = guessesOf(found.readings)
	b.clues.Trainer = prose.SafeLine(guess.Trainer(greeting.Functions), maxClueLength)

	lines := []string{why}
	if b.clues.Trainer != "" {
		lines = append(lines, untrainedNote(b.clues.Trainer))
	}

	// The real move may be a function that failed, so say what went wrong with each of those.
	for _, f := range guess.Candidates(greeting.Functions) {
		failure, wasTried := found.failures[f.String()]
		if wasTried && !found.plays(f) && len(lines) <= maxCandidatesShown {
			lines = append(lines, explainFailure(failure))
		}
	}
	return refuse(build.UnclearMove, append(lines, b.noteSearchTimeout()))
}

// refuseNoBot returns the error for a bot in which no call plays. The error lists the bot's
// functions, and says what was tried.
func (b *bot) refuseNoBot(ctx context.Context, greeting protocol.Greeting, found findings) error {
	lines := append([]string{"no bot found: " + b.whatMoveLacks(greeting) + "."}, notesOnSkipped(greeting)...)

	var names []string
	for _, f := range guess.Sorted(greeting.Functions) {
		names = append(names, f.String())
	}
	if names != nil {
		lines = append(lines, "It has: "+prose.List(names, maxFunctionsShown)+".")
		if err := b.gatherClues(ctx, greeting); err != nil {
			return err
		}
	}

	lines = append(lines, describeCandidates(guess.Candidates(greeting.Functions), found)...)
	if b.clues.Trainer != "" {
		lines = append(lines, untrainedNote(b.clues.Trainer))
	}
	return refuse(build.NoMove, append(lines, b.noteSearchTimeout()))
}

// refuse returns a build failure whose output is the lines that are not empty, wrapped.
func refuse(reason string, lines []string) error {
	var b strings.Builder
	for _, line := range lines {
		if line != "" {
			b.WriteString(strings.TrimSpace(prose.Wrap(line, refusalWidth)) + "\n")
		}
	}
	return build.Fail(reason, b.String())
}

// gatherClues records other ways in which the user might get the bot to play: with an adapter, or
// in a game of one pile.
func (b *bot) gatherClues(ctx context.Context, greeting protocol.Greeting) error {
	b.clues.Trainer = prose.SafeLine(guess.Trainer(greeting.Functions), maxClueLength)
	b.clues.AdapterName = b.language.Syntax.AdapterName
	b.clues.Adapter = prose.Safe(b.language.Syntax.Adapter(build.Stem(b.template.Path)))

	options := b.builder.options
	if options.Game == nil || options.Call != "" || len(options.Game.Start) == 1 {
		return nil
	}

	// Many bots are written for 21 sticks with at most 3 a move, so try that game too.
	onePile := players.Game{Rules: nim.Rules{Normal: options.Game.Rules.Normal, MaxTake: 3}, Start: []int{21}}
	found, err := b.tryFunctions(ctx, greeting.Functions, onePile)
	if len(found.readings) > 0 && found.readings[0].Form.OnePile() {
		b.clues.OnePileCall = prose.SafeLine(found.readings[0].Text, maxClueLength)
	}
	return err
}

// describeCandidates explains why each function that could be the move does not play.
func describeCandidates(candidates []protocol.Function, found findings) (lines []string) {
	const makeItAFunction = "If the move is chosen inside the game's own loop, make the move a function " +
		"that gets the piles and returns them."
	if len(candidates) == 0 {
		return []string{"No function in it seems to choose a move.", makeItAFunction}
	}
	if !found.searched {
		return nil
	}

	lines = []string{"These could be its move:"}
	anyHasParameters := false
	for _, f := range candidates[:min(len(candidates), maxCandidatesShown)] {
		anyHasParameters = anyHasParameters || len(f.Params) > 0
		failure, tried := found.failures[f.String()]
		switch {
		case tried:
			lines = append(lines, "- "+explainFailure(failure))
		case guess.AppliesMove(f):
			lines = append(lines, fmt.Sprintf("- %s was not tried, because the name of a parameter "+
				"suggests that it applies a move rather than chooses one.", f))
		default:
			lines = append(lines, fmt.Sprintf("- %s was not tried, because nimarena found no way "+
				"to give it the position.", f))
		}
	}

	if !anyHasParameters {
		lines = append(lines, makeItAFunction)
	}
	return lines
}

// readsInput matches the error that each language gives when a bot reads its empty input.
var readsInput = regexp.MustCompile(`EOFError|NoSuchElementException(: No line| \(|\r?\n)|prompt is not defined`)

// explainFailure ends the sentence about a call that failed, and adds the cause if it is a common one.
func explainFailure(failure string) string {
	if readsInput.MatchString(failure) {
		return failure + ". That line reads input, and nobody types to a bot."
	}
	return failure + "."
}

// untrainedNote warns that a bot plays without the function that trains it.
func untrainedNote(trainer string) string {
	return "It seems to learn in " + trainer + ". A call of its move alone may play it untrained."
}

// noteSearchTimeout returns "" if the search for a move finished in time. Otherwise it marks the
// clues as incomplete, and returns a sentence that says so.
func (b *bot) noteSearchTimeout() string {
	if !b.searchTimedOut {
		return ""
	}
	b.clues.Incomplete = true
	return "nimarena stopped looking after a minute, before it had tried every call."
}
