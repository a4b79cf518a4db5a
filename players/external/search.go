package external

import (
	"context"
	"slices"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// searchTime is the limit for the whole search of one bot.
const searchTime = 60 * time.Second

// search finds the move of a bot that has no standard move, or only a suspect one. It tries the
// suspect move first, and then the other functions. It returns the program that plays, or an error
// that explains why none does.
func (b *bot) search(
	ctx context.Context, move protocol.Function, greeting protocol.Greeting,
) (*Program, protocol.Greeting, error) {
	b.searchEnd = time.Now().Add(searchTime)
	options := b.builder.options
	hasSuspectMove := greeting.NoBot == ""
	standard := b.template
	standard.Move = move

	if hasSuspectMove {
		plays, err := b.standardMovePlays(ctx, standard)
		if err != nil {
			return nil, greeting, err
		}
		if plays {
			return b.start(ctx, standard)
		}
	}

	var found findings
	if options.Game != nil && options.Call == "" {
		var err error
		found, err = b.tryFunctions(ctx, greeting.Functions, *options.Game)
		if err != nil {
			return nil, greeting, err
		}
	}
	if len(found.readings) > 0 {
		return b.playGuess(ctx, greeting, found)
	}

	if hasSuspectMove {
		needsNoArguments := move.Owner == nil || len(move.Owner.Params) == 0
		if needsNoArguments && !guess.AppliesMove(move) {
			return b.start(ctx, standard) // the move is broken, but it is the bot's move
		}
		greeting.NoBot = move.String() + " applies a move rather than chooses one"
	}
	return nil, greeting, b.refuseNoBot(ctx, greeting, found)
}

// standardMovePlays reports whether a job's Move makes any legal move, in the form of answer that
// the options name.
func (b *bot) standardMovePlays(ctx context.Context, job build.Job) (bool, error) {
	found, err := b.probe(ctx, job, []guess.Call{{}}, b.game()) // the adapter's only call is the Move
	form := b.builder.options.form()
	return slices.ContainsFunc(found.readings, func(r guess.Reading) bool { return r.Form == form }), err
}

// playGuess starts the bot with the best reading, or refuses if that is not clearly the move.
func (b *bot) playGuess(
	ctx context.Context, greeting protocol.Greeting, found findings,
) (*Program, protocol.Greeting, error) {
	if why := guess.WhyUnclear(found.readings, greeting.Functions); why != "" {
		return nil, greeting, b.refuseUnclear(greeting, found, why)
	}

	job := b.template
	job.Calls = []string{found.readings[0].Text}
	job.Form = found.readings[0].Form
	program, started, err := b.start(ctx, job)
	if err != nil {
		return nil, started, err
	}

	program.details.Guesses = guessesOf(found.readings)
	program.details.WhyGuessed = prose.SafeLine(b.whatMoveLacks(greeting), 300)
	if trainer := guess.Trainer(greeting.Functions); trainer != "" {
		program.details.Notes = append(program.details.Notes, prose.SafeLine(untrainedNote(trainer), 400))
	}
	return program, started, nil
}

// whatMoveLacks says what the bot needs in order to have a standard move. If nothing in particular
// is known to be wrong, it says how to write one.
func (b *bot) whatMoveLacks(greeting protocol.Greeting) string {
	if greeting.NoBot == "" || greeting.NoBot == guess.ErrNoMove.Error() {
		return b.language.Syntax.HowToWriteMove
	}
	return greeting.NoBot
}

// guessesOf returns the public form of some readings.
func guessesOf(readings []guess.Reading) (guesses []Guess) {
	for _, r := range readings {
		guesses = append(guesses, Guess{
			Call: prose.SafeLine(r.Text, 300), Answer: string(r.Form), Asked: r.Asked, Legal: r.Legal, Right: r.Right,
		})
	}
	return guesses
}

// game returns the game on which calls are tried.
func (b *bot) game() players.Game {
	if b.builder.options.Game != nil {
		return *b.builder.options.Game
	}
	return players.Game{Start: []int{1, 2, 3, 4, 5}}
}

// findings are the results of trying some calls.
type findings struct {
	searched bool              // whether the bot's functions were looked through
	readings []guess.Reading   // the calls that made legal moves
	failures map[string]string // for each function, what went wrong with its likeliest call
}

// plays reports whether some call of a function is among the readings.
func (f findings) plays(function protocol.Function) bool {
	return slices.ContainsFunc(f.readings, func(r guess.Reading) bool {
		return r.Function.String() == function.String()
	})
}

// tryFunctions tries every plausible call of the functions. The best reading comes first in its
// result.
func (b *bot) tryFunctions(ctx context.Context, all []protocol.Function, game players.Game) (findings, error) {
	calls := guess.Calls(all, b.language.Syntax, len(game.Start))
	if len(calls) == 0 {
		return findings{searched: true}, nil
	}

	job := b.template
	for _, call := range calls {
		job.Calls = append(job.Calls, call.Text)
	}

	found, err := b.probe(ctx, job, calls, game)
	found.readings = guess.Rank(slices.DeleteFunc(found.readings, func(r guess.Reading) bool {
		return b.builder.options.Answer != "" && r.Form != b.template.Form
	}))
	return found, err
}
