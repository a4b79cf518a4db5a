package coach

import (
	"cmp"
	"context"
	"math"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// running connects a Game to the goroutine in which the referee plays the rest
// of that game. The goroutine makes progress only while the Game's caller waits.
type running struct {
	asked   chan struct{} // receives when a person is to move
	answers chan []int
	ended   chan ending
	cancel  context.CancelFunc
	first   int // the Game's seat that the referee knows as seat 0
}

type ending struct {
	game tournament.Game
	err  error
}

// A person is the player that the referee sees in a person's seat.
type person struct{ *running }

func (person) Name() string     { return You }
func (person) IsPerson() bool   { return true }
func (person) Move([]int) []int { return nil } // The referee calls MoveContext instead.

func (p person) MoveContext(ctx context.Context, _ []int) ([]int, error) {
	p.asked <- struct{}{}
	select {
	case next := <-p.answers:
		return next, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (g *Game) startReferee(ctx context.Context) *running {
	ctx, cancel := context.WithCancel(ctx)
	r := &running{
		asked: make(chan struct{}, 1), answers: make(chan []int, 1), ended: make(chan ending, 1),
		cancel: cancel, first: g.ToMove(),
	}

	seats := [2]players.NimPlayer{g.computer.get(), g.computer.get()}
	for seat := range seats {
		if g.IsPerson(seat) {
			seats[seat] = person{r}
		}
	}

	// Play would draw a seed in place of 0, and --seed 0 must repeat as any other seed does.
	seed := cmp.Or(g.Seed, math.MaxUint64)
	cfg := tournament.GameConfig{Rules: g.Rules, Piles: g.State(), Seed: seed, MoveTime: g.MoveTime}
	cfg.OnMove = func(seat int, m nim.Move, state []int) {
		g.record.Moves = append(g.record.Moves, m)
		if g.OnMove != nil {
			g.OnMove(seat^r.first, m, state)
		}
	}

	go func() {
		game, err := tournament.Play(ctx, cfg, seats[r.first], seats[1-r.first])
		r.ended <- ending{game, err}
	}()
	return r
}

// wait returns when a person is to move or the game has ended.
func (g *Game) wait() error {
	r := g.running
	select {
	case <-r.asked:
		return nil
	case end := <-r.ended:
		r.cancel()
		g.running = nil
		if end.err != nil {
			g.computer.abandon()
			return end.err
		}
		if end.game.Winner == tournament.Nobody {
			return players.ErrQuit
		}

		g.record.Winner = end.game.Winner ^ r.first
		g.record.Forfeit = end.game.Forfeit
		if end.game.Forfeit != nil && end.game.Forfeit.Kind == tournament.Timeout {
			g.computer.abandon()
		}
		return nil
	}
}

func (g *Game) stopReferee() {
	if g.running != nil {
		g.running.cancel()
		<-g.running.ended
		g.running = nil
	}
}
