package judge

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// A Measurement is what a player's answers are worth.
type Measurement struct {
	Accuracy      float64 // the share of winning positions in which its move wins
	First, Second float64 // the exact chance of beating Random from cfg.Piles, in each seat
	Faults        int     // positions in which it would have forfeited
}

// String gives the figures on one line.
func (m Measurement) String() string {
	return fmt.Sprintf("accuracy %s; beats Random %s moving first, %s moving second; %s",
		prose.Percent(m.Accuracy), prose.Percent(m.First), prose.Percent(m.Second), prose.Count(m.Faults, "fault"))
}

// Measure asks the player for one move in each position within cfg.Piles, and computes what those
// answers are worth. It plays no game, so a learner is not trained by being measured.
//
// The player is prepared once, is never told a result, and stays the caller's to close.
// The figures are exact for a player that always answers alike. For a random player they
// describe this one set of answers. Accuracy is 1 if there is no winning position.
//
// A fault counts as a lost game. If the player times out or dies in cfg.MaxTimeouts positions,
// or never returns from a move, the positions that are left count as faults too.
// An error is a bad Config, too many positions, a player that cannot be prepared, or the end of ctx.
func Measure(ctx context.Context, cfg Config, player players.NimPlayer) (Measurement, error) {
	if err := cfg.settle(); err != nil {
		return Measurement{}, err
	}
	if player == nil {
		return Measurement{}, errors.New("the player is nil")
	}

	box, fits := schedule.NewBox(cfg.Piles, cfg.MaxPositions)
	if !fits {
		return Measurement{}, fmt.Errorf("there are over %s positions within %s, too many to measure: "+
			"use smaller piles", prose.Number(cfg.MaxPositions), prose.Piles(cfg.Piles))
	}

	picks, err := pickEverywhere(ctx, cfg, box, referee.Lend(player).Seat())
	if err != nil {
		return Measurement{}, err
	}

	m := countPicks(cfg, box, picks)
	own, others := chances(cfg, box, picks, againstRandom)
	m.First, m.Second = own[box.Size()-1], others[box.Size()-1]
	return m, nil
}

// pickEverywhere returns the player's move in each position of a box. A fault is the zero pick.
func pickEverywhere(ctx context.Context, cfg Config, box schedule.Box, seat *referee.Seat) ([]pick, error) {
	picks := make([]pick, box.Size())
	state := make([]int, len(cfg.Piles))
	number, strikes := 0, 0
	prepared := false

	finishPosition := func(fault *referee.Forfeit) {
		if referee.IsStrike(fault) {
			strikes++
			prepared = false // The referee must first wait for the player, or restart its process.
		}
		number++
		box.Next(state)
	}

	askRemaining := func(w *referee.Watch) *referee.Forfeit {
		for number < box.Size() && strikes < cfg.MaxTimeouts {
			if cfg.Rules.Over(state) {
				finishPosition(nil)
				continue
			}

			if !prepared {
				if fault := seat.Prepare(w, cfg.Rules, cfg.Piles, referee.Seed(cfg.Seed, strikes)); fault != nil {
					return fault
				}
				prepared = true
			}

			move, fault := seat.Ask(w, cfg.Rules, state)
			picks[number] = pick{int32(move.Pile), int32(move.Take)}
			finishPosition(fault)
		}
		return nil
	}

	// A panic or a timeout ends the guarded job, which then starts again where it was.
	for {
		fault, err := referee.Guard(ctx, cfg.limits(), askRemaining)
		switch {
		case fault == nil:
			return picks, err
		case prepared:
			finishPosition(fault)
		case strikes > 0: // The player has not recovered.
			return picks, nil
		default:
			return nil, fmt.Errorf("preparing the player: %s", fault.Reason)
		}
	}
}

// countPicks returns the accuracy and the faults of a move in each position.
func countPicks(cfg Config, box schedule.Box, picks []pick) Measurement {
	var m Measurement
	winning, correct := 0, 0

	// A move leads to a position with a smaller number, whose winner is known by then.
	moverWins := make([]bool, box.Size())
	strides := box.Strides()
	state := make([]int, len(cfg.Piles))
	for number, p := range picks {
		moverWins[number] = cfg.Rules.MoverWins(state)
		isOver := p.take == 0 && cfg.Rules.Over(state)
		box.Next(state)
		if isOver {
			continue
		}

		if p.take == 0 {
			m.Faults++
		}
		if moverWins[number] {
			winning++
			if p.take > 0 && !moverWins[number-int(p.take)*strides[p.pile]] {
				correct++
			}
		}
	}

	m.Accuracy = 1
	if winning > 0 {
		m.Accuracy = float64(correct) / float64(winning)
	}
	return m
}
