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

const (
	maxCandidatesShown = 5
	maxFunctionsShown  = 20
	refusalWidth       = 100
)

// refuseUnclear is the failure of a bot in which some calls play, and none is sure to be the move.
func (t *bot) refuseUnclear(g protocol.Greeting, found findings, why string) error {
	t.clues.Guesses = guessesOf(found.readings)
	t.clues.Trainer = prose.SafeLine(guess.Trainer(g.Functions), 300)

	lines := []string{why}
	if t.clues.Trainer != "" {
		lines = append(lines, untrainedNote(t.clues.Trainer))
	}
	for _, f := range guess.Candidates(g.Functions) {
		if failure, ok := found.failures[f.String()]; ok && !found.plays(f) && len(lines) <= maxCandidatesShown {
			lines = append(lines, explainFailure(failure))
		}
	}
	return refuse(build.UnclearMove, append(lines, t.timeNote()))
}

// refuseNoBot is the failure of a bot in which no call plays. It says what was seen and what was tried.
func (t *bot) refuseNoBot(ctx context.Context, g protocol.Greeting, found findings) error {
	if g.NoBot == guess.ErrNoMove.Error() {
		g.NoBot = t.language.Syntax.Standard
	}
	lines := append([]string{"no bot found: " + g.NoBot + "."}, notesOn(g.Skipped)...)

	var names []string
	for _, f := range guess.Sorted(g.Functions) {
		names = append(names, f.String())
	}
	if names != nil {
		lines = append(lines, "It has: "+prose.List(names, maxFunctionsShown)+".")
		if err := t.gatherClues(ctx, g); err != nil {
			return err
		}
	}

	lines = append(lines, describeCandidates(guess.Candidates(g.Functions), found)...)
	if t.clues.Trainer != "" {
		lines = append(lines, untrainedNote(t.clues.Trainer))
	}
	return refuse(build.NoMove, append(lines, t.timeNote()))
}

func refuse(reason string, lines []string) error {
	var b strings.Builder
	for _, line := range lines {
		if line != "" {
			b.WriteString(strings.TrimSpace(prose.Wrap(line, refusalWidth)) + "\n")
		}
	}
	return build.Fail(reason, b.String())
}

// gatherClues records the other ways in which a bot with some functions might be made to play.
func (t *bot) gatherClues(ctx context.Context, g protocol.Greeting) error {
	t.clues.Trainer = prose.SafeLine(guess.Trainer(g.Functions), 300)
	t.clues.AdapterName = t.language.Syntax.AdapterName
	t.clues.Adapter = prose.Safe(t.language.Syntax.Adapter(build.Stem(t.template.Path)))

	o := t.builder.options
	if o.Game == nil || o.Call != "" || len(o.Game.Start) == 1 {
		return nil
	}
	onePile := players.Game{Rules: nim.Rules{Normal: o.Game.Rules.Normal, MaxTake: 3}, Start: []int{21}}
	found, err := t.tryFunctions(ctx, g.Functions, onePile)
	if len(found.readings) > 0 && found.readings[0].Form.OnePile() {
		t.clues.OnePileCall = prose.SafeLine(found.readings[0].Text, 300)
	}
	return err
}

// describeCandidates says, of each function that could be the move, why it does not play.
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

var readsInput = regexp.MustCompile(`EOFError|NoSuchElementException(: No line| \()|prompt is not defined`)

func explainFailure(failure string) string {
	if readsInput.MatchString(failure) {
		return failure + ". That line reads input, and nobody types to a bot."
	}
	return failure + "."
}

func untrainedNote(trainer string) string {
	return "It seems to learn in " + trainer + ". A call of its move alone may play it untrained."
}

// timeNote says so if the search was cut short.
func (t *bot) timeNote() string {
	if !t.searchTimedOut {
		return ""
	}
	t.clues.Incomplete = true
	return "nimarena stopped looking after a minute, before it had tried every call."
}
