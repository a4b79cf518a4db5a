package external

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	probeTime  = 2 * time.Second  // for one answer
	searchTime = 60 * time.Second // for all of a bot's functions
)

// search deals with a bot that has no standard move, or a doubtful one.
func (t *bot) search(ctx context.Context, p *Program, g protocol.Greeting) (*Program, protocol.Greeting, error) {
	o := t.builder.options
	if g.NoBot == "" {
		readings, err := t.probe(ctx, nil, t.game())
		if err != nil || slices.ContainsFunc(readings, func(r guess.Reading) bool { return r.Form == o.form() }) {
			return p, g, err // its move does play
		}
	}
	var readings []guess.Reading
	if o.Game != nil && o.Call == "" {
		var err error
		readings, err = t.findReadings(ctx, g.Functions, *o.Game)
		if err != nil {
			return nil, g, err
		}
	}
	if len(readings) == 0 && g.NoBot == "" && !guess.AppliesMove(g) {
		return p, g, nil // it is the bot, if a broken one
	}
	if len(readings) == 0 {
		return nil, g, t.noBot(ctx, g)
	}

	j := t.template
	j.Calls = []string{readings[0].Call}
	j.Form = readings[0].Form
	trainer := guess.Trainer(g.Functions)
	p, g, err := t.start(ctx, j, false)
	if err != nil {
		return nil, g, err
	}
	if trainer != "" {
		p.details.Notes = []string{plain.Line("The guessed call does not use "+trainer+". If the bot learns, it "+
			"played "+
			"UNTRAINED: train it once in an Options.Adapter, as examples/adapters/learner.py does.", 500)}
	}
	for _, r := range readings {
		p.details.Guesses = append(p.details.Guesses, Guess{
			Call: plain.Line(r.Call, 300), Answer: string(r.Form), Asked: r.Asked, Legal: r.Legal, Right: r.Right,
		})
	}
	return p, g, nil
}

func (t *bot) game() players.Game {
	if t.builder.options.Game != nil {
		return *t.builder.options.Game
	}
	return players.Game{Start: []int{1, 2, 3, 4, 5}}
}

// findReadings returns the calls that mostly give legal moves, the best first.
func (t *bot) findReadings(ctx context.Context, all []protocol.Function, game players.Game) ([]guess.Reading, error) {
	calls := guess.Calls(all, t.language.Syntax, len(game.Start))
	if len(calls) == 0 {
		return nil, nil
	}
	readings, err := t.probe(ctx, calls, game)
	if t.builder.options.Answer != "" {
		readings = slices.DeleteFunc(readings, func(r guess.Reading) bool { return r.Form != t.template.Form })
	}
	return guess.Rank(readings), err
}

// probe tries calls, or else the standard move, on a few positions and in a private copy.
func (t *bot) probe(ctx context.Context, calls []string, game players.Game) ([]guess.Reading, error) {
	j := t.template
	j.Calls = calls
	j.Form = ""
	p, err := t.prepare(ctx, j, true)
	if errors.As(err, new(*build.Failure)) {
		return nil, nil // our calls do not compile, which is not for the user to mend
	}
	if err != nil {
		return nil, err
	}
	player := t.newProbe(p)
	defer player.stop()
	deadline := time.Now().Add(searchTime)
	var readings []guess.Reading
	for i := range max(len(calls), 1) {
		tally := guess.NewTally(game)
		for _, state := range guess.Positions(game) {
			if tally.Hopeless() || time.Now().After(deadline) {
				break
			}
			answer, err := t.askProbe(ctx, player, game, i, state)
			if ctx.Err() != nil || errors.Is(err, players.ErrMachine) {
				return nil, errors.Join(ctx.Err(), err)
			}
			tally.Add(state, answer, err)
		}
		for _, r := range tally.Readings() {
			if calls != nil {
				r.Call = calls[i]
			}
			readings = append(readings, r)
		}
	}
	return readings, nil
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
		p.talk.Announce(game)
	}
	p.talk.UseCall(call)
	limited, cancel := within(ctx, p.process.Load(), probeTime)
	defer cancel()
	return p.ask(limited, state)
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
		if guess.Stuck(err) {
			break
		}
		if err != nil && (strings.Contains(err.Error(), "No module named") ||
			strings.Contains(err.Error(), "not defined")) {
			return build.Fail("needs a module that is not there", missingModules(g)+"Its move then fails: "+err.Error())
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

// noBot lists what was seen, and shows the ways on.
func (t *bot) noBot(ctx context.Context, g protocol.Greeting) error {
	var b strings.Builder
	why := g.NoBot
	if why == "" {
		why = g.Called + " applies a move rather than chooses one"
	}
	fmt.Fprintf(&b, "no bot found: %s\n", why)
	for _, note := range notesOn(g.Skipped) {
		fmt.Fprintln(&b, note)
	}
	if len(g.Functions) == 0 {
		return build.Fail(build.NoMove, b.String())
	}
	var seen []string
	for _, f := range g.Functions {
		seen = append(seen, f.String())
	}
	fmt.Fprintln(&b, prose.Wrap("It has: "+prose.List(seen, 20)+".", 100))

	o := t.builder.options
	if o.Game != nil && o.Call == "" && len(o.Game.Start) > 1 {
		onePile := players.Game{Rules: nim.Rules{Normal: o.Game.Rules.Normal, MaxTake: 3}, Start: []int{21}}
		readings, err := t.findReadings(ctx, g.Functions, onePile)
		if err != nil {
			return err
		}
		if len(readings) > 0 && readings[0].Form.OnePile() && readings[0].Varies {
			fmt.Fprintf(&b, "If %s plays a game of one pile, give its rules, as in Game.Start 21 Rules.MaxTake 3.\n",
				readings[0].Call)
		}
	}
	syntax := t.language.Syntax
	fmt.Fprintln(&b, "Say what to call, as in Options.Call 'choose(piles)' Options.Answer row,count.")
	fmt.Fprintf(&b, "Or put your own call in this %s, and add Options.Adapter %[1]s:\n\n", syntax.AdapterName)
	b.WriteString(prose.Indent(syntax.Adapter(build.Stem(t.template.Path)), "  "))
	return build.Fail(build.NoMove, b.String())
}
