package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	probeTime  = 2 * time.Second  // the limit for one answer
	searchTime = 60 * time.Second // the limit for the whole search of one bot
	// maxStuckCalls is how many calls of one function may hang or crash before we give up on it.
	maxStuckCalls = 3
)

// search finds the move of a bot that has no standard move, or only a suspect one. It tries the
// suspect move first, and then the other functions. It returns the program that plays, or an error
// that explains why none does.
func (b *bot) search(
	ctx context.Context, move protocol.Function, greeting protocol.Greeting,
) (*Program, protocol.Greeting, error) {
	b.searchEnd = time.Now().Add(searchTime)
	options := b.builder.options
	standard := b.template
	standard.Move = move
	if greeting.NoBot == "" {
		found, err := b.probe(ctx, standard, []guess.Call{{}}, b.game())
		if err != nil {
			return nil, greeting, err
		}
		if slices.ContainsFunc(found.readings, func(r guess.Reading) bool { return r.Form == options.form() }) {
			return b.start(ctx, standard) // the suspect move does play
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

	needsNoArguments := move.Owner == nil || len(move.Owner.Params) == 0
	switch {
	case len(found.readings) > 0:
		return b.playGuess(ctx, greeting, found)
	case greeting.NoBot == "" && !guess.AppliesMove(move) && needsNoArguments:
		return b.start(ctx, standard) // the move is broken, but it is the bot's move
	case greeting.NoBot == "":
		greeting.NoBot = move.String() + " applies a move rather than chooses one"
	}
	return nil, greeting, b.refuseNoBot(ctx, greeting, found)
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
	if greeting.NoBot == "" || greeting.NoBot == guess.ErrNoMove.Error() {
		greeting.NoBot = b.language.Syntax.HowToWriteMove
	}
	program.details.WhyGuessed = prose.SafeLine(greeting.NoBot, 300)
	if trainer := guess.Trainer(greeting.Functions); trainer != "" {
		program.details.Notes = append(program.details.Notes, prose.SafeLine(untrainedNote(trainer), 400))
	}
	return program, started, nil
}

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

// probe tries a job's calls on a few positions, in a private copy. If the job has no calls, probe
// tries its standard move. If time runs out, probe returns what it has found so far.
func (b *bot) probe(ctx context.Context, job build.Job, calls []guess.Call, game players.Game) (findings, error) {
	limited, cancel := context.WithDeadline(ctx, b.searchEnd)
	defer cancel()

	found := findings{searched: true, failures: map[string]string{}}
	err := b.probeEach(limited, job, calls, game, &found)
	if ctx.Err() == nil && limited.Err() != nil {
		b.searchTimedOut = true
		return found, nil
	}
	return found, err
}

// probeEach does the work of probe, and adds its results to found.
func (b *bot) probeEach(
	ctx context.Context, job build.Job, calls []guess.Call, game players.Game, found *findings,
) error {
	job.Form = ""
	program, err := b.prepare(ctx, job, true)
	if errors.As(err, new(*build.Failure)) {
		return nil // our calls do not compile, which is not for the user to fix
	}
	if err != nil {
		return err
	}
	player := b.newProbe(program)
	defer player.stop()

	stuck := map[string]int{}
	for i, call := range calls {
		function := call.Function.String()
		if stuck[function] >= maxStuckCalls {
			continue
		}

		tally := guess.NewTally(game, call)
		for _, state := range guess.Positions(game) {
			answer, err := b.askProbe(ctx, player, game, i, state)
			if ctx.Err() != nil || errors.Is(err, players.ErrMachine) {
				return errors.Join(ctx.Err(), err)
			}
			tally.Add(state, answer, err)
			if player.process.Load() == nil {
				stuck[function]++
				break
			}
			if tally.Hopeless() {
				break
			}
		}

		found.readings = append(found.readings, tally.Readings()...)
		if _, known := found.failures[function]; !known {
			found.failures[function] = call.Text + " " +
				cmp.Or(tally.Failure, "gave answers that do not look like play")
		}
	}
	return nil
}

// newProbe returns a player for trying calls. What it prints is not logged.
func (b *bot) newProbe(p *Program) *Player {
	p.log = &log{}
	p.fresh = false
	return p.New()
}

// askProbe asks for a move in one position, from the call with that index. It starts a new process
// if the last one has died.
func (b *bot) askProbe(
	ctx context.Context, p *Player, game players.Game, call int, state []int,
) (protocol.Answer, error) {
	if p.process.Load() == nil {
		if _, err := p.startWithin(ctx, b.builder.options.StartTime); err != nil {
			return nil, err
		}
	}

	// The seed depends only on the position, so two calls of one random function give the same
	// answer.
	game.Seed = uint64(crc32.ChecksumIEEE([]byte(nim.FormatPiles(state))))
	p.conversation.Announce(game)
	p.conversation.UseCall(call)
	limited, cancel := withTimeLimit(ctx, p.process.Load(), probeTime)
	defer cancel()

	answer, err := p.ask(limited, state)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no answer within %v (at %s)", probeTime, cmp.Or(p.tracer.found(), "an unknown line"))
	}
	return answer, err
}

// checkMissing returns an error if the bot's move needs a module whose import had to be skipped.
func (b *bot) checkMissing(ctx context.Context, job *build.Job, greeting protocol.Greeting) error {
	if !slices.ContainsFunc(greeting.Skipped, func(s protocol.Skip) bool { return s.Cause == "missing" }) {
		return nil
	}

	program, err := b.prepare(ctx, *job, true)
	if err != nil {
		return err
	}

	player := b.newProbe(program)
	defer player.stop()
	for _, state := range guess.Positions(b.game()) {
		_, err := b.askProbe(ctx, player, b.game(), 0, state)
		if player.process.Load() == nil {
			break
		}
		if err != nil && usesMissingModule(err) {
			return build.Fail("needs a module that is not installed",
				missingModules(greeting)+"Without it, the move fails: "+err.Error()+
					"\nCheck the spelling of the module's name, or install the module.")
		}
	}
	return ctx.Err()
}

// usesMissingModule reports whether a move failed in the way that it does when an import was skipped.
func usesMissingModule(err error) bool {
	return strings.Contains(err.Error(), "No module named") || strings.Contains(err.Error(), "not defined")
}

// missingModules returns a line for each import that was skipped.
func missingModules(g protocol.Greeting) string {
	text := ""
	for _, s := range g.Skipped {
		if s.Cause == "missing" {
			text += s.Place + ": " + s.Detail + "\n"
		}
	}
	return text
}
