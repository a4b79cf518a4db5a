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
	probeTime  = 2 * time.Second  // for one answer
	searchTime = 60 * time.Second // for all that is tried on one bot
	// maxStuckCalls is how often one function may cost the process.
	maxStuckCalls = 3
)

// search deals with a bot that has no standard move, or a doubtful one.
func (t *bot) search(ctx context.Context, move protocol.Function, g protocol.Greeting) (*Program, protocol.Greeting,
	error) {
	t.searchEnd = time.Now().Add(searchTime)
	o := t.builder.options
	standard := t.template
	standard.Move = move
	if g.NoBot == "" {
		found, err := t.probe(ctx, standard, []guess.Call{{}}, t.game())
		if err != nil {
			return nil, g, err
		}
		if slices.ContainsFunc(found.readings, func(r guess.Reading) bool { return r.Form == o.form() }) {
			return t.start(ctx, standard) // its move does play
		}
	}

	var found findings
	if o.Game != nil && o.Call == "" {
		var err error
		found, err = t.tryFunctions(ctx, g.Functions, *o.Game)
		if err != nil {
			return nil, g, err
		}
	}

	needsNoArguments := move.Owner == nil || len(move.Owner.Params) == 0
	switch {
	case len(found.readings) > 0:
		return t.playGuess(ctx, g, found)
	case g.NoBot == "" && !guess.AppliesMove(move) && needsNoArguments:
		return t.start(ctx, standard) // it is the bot, if a broken one
	case g.NoBot == "":
		g.NoBot = move.String() + " applies a move rather than chooses one"
	}
	return nil, g, t.refuseNoBot(ctx, g, found)
}

// playGuess starts the best reading, or refuses if that is in doubt.
func (t *bot) playGuess(ctx context.Context, g protocol.Greeting, found findings) (*Program, protocol.Greeting,
	error) {
	if why := guess.Doubt(found.readings, g.Functions); why != "" {
		return nil, g, t.refuseUnclear(g, found, why)
	}

	j := t.template
	j.Calls = []string{found.readings[0].Text}
	j.Form = found.readings[0].Form
	p, started, err := t.start(ctx, j)
	if err != nil {
		return nil, started, err
	}

	p.details.Guesses = guessesOf(found.readings)
	if g.NoBot == "" || g.NoBot == guess.ErrNoMove.Error() {
		g.NoBot = t.language.Syntax.Standard
	}
	p.details.WhyGuessed = prose.SafeLine(g.NoBot, 300)
	if trainer := guess.Trainer(g.Functions); trainer != "" {
		p.details.Notes = append(p.details.Notes, prose.SafeLine(untrainedNote(trainer), 400))
	}
	return p, started, nil
}

func guessesOf(readings []guess.Reading) (guesses []Guess) {
	for _, r := range readings {
		guesses = append(guesses, Guess{
			Call: prose.SafeLine(r.Text, 300), Answer: string(r.Form), Asked: r.Asked, Legal: r.Legal, Right: r.Right,
		})
	}
	return guesses
}

func (t *bot) game() players.Game {
	if t.builder.options.Game != nil {
		return *t.builder.options.Game
	}
	return players.Game{Start: []int{1, 2, 3, 4, 5}}
}

// findings are what trying some calls has shown.
type findings struct {
	searched bool // the bot's functions were looked through
	readings []guess.Reading
	failures map[string]string // by function: what went wrong with its likeliest call
}

// plays reports whether some call of a function is among the readings.
func (f findings) plays(function protocol.Function) bool {
	return slices.ContainsFunc(f.readings, func(r guess.Reading) bool {
		return r.Function.String() == function.String()
	})
}

// tryFunctions finds the plausible readings, the best first.
func (t *bot) tryFunctions(ctx context.Context, all []protocol.Function, game players.Game) (findings, error) {
	calls := guess.Calls(all, t.language.Syntax, len(game.Start))
	if len(calls) == 0 {
		return findings{searched: true}, nil
	}

	j := t.template
	for _, call := range calls {
		j.Calls = append(j.Calls, call.Text)
	}
	found, err := t.probe(ctx, j, calls, game)
	found.readings = guess.Rank(slices.DeleteFunc(found.readings, func(r guess.Reading) bool {
		return t.builder.options.Answer != "" && r.Form != t.template.Form
	}))
	return found, err
}

// probe tries a job's calls, or else its standard move, on a few positions and in a private copy.
func (t *bot) probe(ctx context.Context, j build.Job, calls []guess.Call, game players.Game) (findings, error) {
	limited, cancel := context.WithDeadline(ctx, t.searchEnd)
	defer cancel()

	found := findings{searched: true, failures: map[string]string{}}
	err := t.probeEach(limited, j, calls, game, &found)
	if ctx.Err() == nil && limited.Err() != nil {
		t.searchTimedOut = true
		return found, nil
	}
	return found, err
}

func (t *bot) probeEach(ctx context.Context, j build.Job, calls []guess.Call, game players.Game,
	found *findings) error {
	j.Form = ""
	p, err := t.prepare(ctx, j, true)
	if errors.As(err, new(*build.Failure)) {
		return nil // our calls do not compile, which is not for the user to fix
	}
	if err != nil {
		return err
	}
	player := t.newProbe(p)
	defer player.stop()

	stuck := map[string]int{}
	for i, call := range calls {
		function := call.Function.String()
		if stuck[function] >= maxStuckCalls {
			continue
		}

		tally := guess.NewTally(game, call)
		for _, state := range guess.Positions(game) {
			answer, err := t.askProbe(ctx, player, game, i, state)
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

func (t *bot) newProbe(p *Program) *Player {
	p.log = &log{}
	p.fresh = false
	return p.New()
}

func (t *bot) askProbe(ctx context.Context, p *Player, game players.Game, call int, state []int) (protocol.Answer,
	error) {
	if p.process.Load() == nil {
		if _, err := p.startWithin(ctx, t.builder.options.StartTime); err != nil {
			return nil, err
		}
	}
	game.Seed = uint64(crc32.ChecksumIEEE([]byte(nim.FormatPiles(state))))
	p.talk.Announce(game) // which seeds it, so that two calls of one random function agree
	p.talk.UseCall(call)
	limited, cancel := within(ctx, p.process.Load(), probeTime)
	defer cancel()
	answer, err := p.ask(limited, state)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no answer within %v (at %s)", probeTime, cmp.Or(p.tracer.found(), "an unknown line"))
	}
	return answer, err
}

// checkMissing refuses a bot whose moves need a module that its loading went without.
func (t *bot) checkMissing(ctx context.Context, j *build.Job, g protocol.Greeting) error {
	at := slices.IndexFunc(g.Skipped, func(s protocol.Skip) bool { return s.Cause == "missing" })
	if at < 0 {
		return nil
	}
	p, err := t.prepare(ctx, *j, true)
	if err != nil {
		return err
	}
	player := t.newProbe(p)
	defer player.stop()
	for _, state := range guess.Positions(t.game()) {
		_, err := t.askProbe(ctx, player, t.game(), 0, state)
		if player.process.Load() == nil {
			break
		}
		if err != nil && (strings.Contains(err.Error(), "No module named") ||
			strings.Contains(err.Error(), "not defined")) {
			return build.Fail("needs a module that is not installed",
				missingModules(g)+"Without it, the move fails: "+err.Error())
		}
	}
	return ctx.Err()
}

func missingModules(g protocol.Greeting) string {
	text := ""
	for _, s := range g.Skipped {
		if s.Cause == "missing" {
			text += s.Place + ": " + s.Detail + "\n"
		}
	}
	return text
}
