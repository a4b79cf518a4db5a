package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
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
	searchTime = 60 * time.Second // for all of a bot's functions
	// mostStuckCalls is how often one function may cost the process.
	mostStuckCalls = 3
)

// search deals with a bot that has no standard move, or a doubtful one.
func (t *bot) search(ctx context.Context, move protocol.Function, g protocol.Greeting) (*Program, protocol.Greeting,
	error) {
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
	switch {
	case len(found.readings) > 0:
		return t.playGuess(ctx, g, found)
	case g.NoBot == "" && !guess.AppliesMove(move) && (move.Owner == nil || len(move.Owner.Params) == 0):
		return t.start(ctx, standard) // it is the bot, if a broken one
	case g.NoBot == "":
		g.NoBot = move.String() + " applies a move rather than chooses one"
	}
	return nil, g, t.noBot(ctx, g, found.failure)
}

// playGuess starts the best reading, or refuses if that is in doubt.
func (t *bot) playGuess(ctx context.Context, g protocol.Greeting, found findings) (*Program, protocol.Greeting,
	error) {
	ranked := found.readings
	doubt := guess.Doubt(ranked, g.Functions)
	if doubt != "" {
		if found.failure != "" {
			doubt += " " + found.failure + "."
		}
		text := prose.Wrap(doubt, 100) + "\n\nTo play one of these, add:\n"
		for _, r := range ranked {
			text += fmt.Sprintf("  Options.Call '%s' Options.Answer %s\n", r.Text, r.Form)
			text += fmt.Sprintf("    (in %d positions: legal in %d, and also right in %d)\n", r.Asked, r.Legal, r.Right)
		}
		return nil, g, build.Fail(build.UnclearMove, text)
	}
	j := t.template
	j.Calls = []string{ranked[0].Text}
	j.Form = ranked[0].Form
	p, g, err := t.start(ctx, j)
	if err != nil {
		return nil, g, err
	}
	for _, r := range ranked {
		p.details.Guesses = append(p.details.Guesses, Guess{
			Call: prose.SafeLine(r.Text, 300), Answer: string(r.Form), Asked: r.Asked, Legal: r.Legal, Right: r.Right,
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

// findings are what trying some calls has shown.
type findings struct {
	readings []guess.Reading
	failure  string // of the likeliest call
}

// tryFunctions finds the plausible readings, the best first.
func (t *bot) tryFunctions(ctx context.Context, all []protocol.Function, game players.Game) (findings, error) {
	calls := guess.Calls(all, t.language.Syntax, len(game.Start))
	if len(calls) == 0 {
		return findings{}, nil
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
func (t *bot) probe(ctx context.Context, j build.Job, calls []guess.Call, game players.Game) (found findings, _ error) {
	j.Form = ""
	p, err := t.prepare(ctx, j, true)
	if errors.As(err, new(*build.Failure)) {
		return found, nil // our calls do not compile, which is not for the user to mend
	}
	if err != nil {
		return found, err
	}
	player := t.newProbe(p)
	defer player.stop()
	deadline := time.Now().Add(searchTime)
	stuck := map[string]int{}
	for i, call := range calls {
		tally := guess.NewTally(game, call)
		for _, state := range guess.Positions(game) {
			if tally.Hopeless() || stuck[call.Function.String()] >= mostStuckCalls || time.Now().After(deadline) {
				break
			}
			answer, err := t.askProbe(ctx, player, game, i, state)
			if ctx.Err() != nil || errors.Is(err, players.ErrMachine) {
				return found, errors.Join(ctx.Err(), err)
			}
			tally.Add(state, answer, err)
			if player.process.Load() == nil {
				stuck[call.Function.String()]++
				break
			}
		}
		found.readings = append(found.readings, tally.Readings()...)
		if i == 0 && tally.Failure != "" {
			found.failure = "The likeliest call is " + call.Text + ", but " + tally.Failure
		}
	}
	return found, nil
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
	p.talk.Announce(game) // which seeds it, so that two calls of the same dice agree
	p.talk.UseCall(call)
	limited, cancel := within(ctx, p.process.Load(), probeTime)
	defer cancel()
	answer, err := p.ask(limited, state)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no answer within %v (%s)", probeTime, cmp.Or(p.tracer.found(), "stuck"))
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

var readsInput = regexp.MustCompile(`EOFError|NoSuchElementException(: No line| \()|prompt is not defined`)

// noBot lists what was seen, and shows the ways on.
func (t *bot) noBot(ctx context.Context, g protocol.Greeting, failure string) error {
	var b strings.Builder
	syntax := t.language.Syntax
	if g.NoBot == guess.ErrNoMove.Error() {
		g.NoBot = syntax.Standard
	}
	fmt.Fprintf(&b, "no bot found: %s\n", g.NoBot)
	if readsInput.MatchString(failure) {
		failure += ". That line reads input, and a bot has none"
	}
	if failure != "" {
		fmt.Fprintln(&b, failure+".")
	}
	for _, note := range notesOn(g.Skipped) {
		fmt.Fprintln(&b, note)
	}
	var seen []string
	for _, f := range guess.Sorted(g.Functions) {
		seen = append(seen, f.String())
	}
	if seen == nil {
		return build.Fail(build.NoMove, b.String())
	}
	fmt.Fprintf(&b, "%s\n\n", prose.Wrap("It has: "+prose.List(seen, 20)+".", 100))

	o := t.builder.options
	if o.Game != nil && o.Call == "" && len(o.Game.Start) > 1 {
		onePile := players.Game{Rules: nim.Rules{Normal: o.Game.Rules.Normal, MaxTake: 3}, Start: []int{21}}
		found, err := t.tryFunctions(ctx, g.Functions, onePile)
		if err != nil {
			return err
		}
		if len(found.readings) > 0 && found.readings[0].Form.OnePile() {
			fmt.Fprintf(&b, "If %s plays a game of one pile, give its rules, as in Game.Start 21 Rules.MaxTake 3.\n",
				found.readings[0].Text)
		}
	}
	fmt.Fprintln(&b, "Say what to call, as in Options.Call 'choose(piles)' Options.Answer row,count.")
	fmt.Fprintf(&b, "Or put your own call in this %s, and add Options.Adapter %[1]s:\n\n", syntax.AdapterName)
	b.WriteString(prose.Indent(syntax.Adapter(build.Stem(t.template.Path)), "  "))
	return build.Fail(build.NoMove, b.String())
}
