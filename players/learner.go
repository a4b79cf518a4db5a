package players

import (
	"context"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/nim"
)

// Learner plays from a table of values that self-play filled in; [Trainer]
// shows how. It knows only the rules.
type Learner struct {
	model   *Model
	own     bool            // it trains the model itself
	trained map[string]bool // the starts that it has trained for
}

// NewLearner returns a Learner that plays model, which Learners may share.
// With a nil model it trains itself for each board that it meets, until it
// knows every position there.
func NewLearner(model *Model) *Learner {
	if model == nil {
		return &Learner{model: newModel(nim.Rules{}, nil), own: true, trained: map[string]bool{}}
	}
	return &Learner{model: model}
}

// Name returns "Learner".
func (*Learner) Name() string { return "Learner" }

// Move implements [NimPlayer].
func (l *Learner) Move(state []int) []int { return after(state, l.Pick(state)) }

// Prepare implements [Preparer]. It refuses rules that its model was not
// trained for and, if it trains itself, a board too large to learn.
func (l *Learner) Prepare(ctx context.Context, game Game) error {
	if game.Rules != l.model.rules {
		if !l.own {
			return fmt.Errorf("the model was trained for %v, but this game is %v: train one for these rules",
				l.model.rules, game.Rules)
		}
		l.model = newModel(game.Rules, nil)
		clear(l.trained)
	}
	return l.train(ctx, shape(nil).of(game.Rules, game.Start))
}

func (l *Learner) train(ctx context.Context, start shape) error {
	if !l.own || len(start) == 0 || l.trained[start.key()] {
		return nil
	}
	t, err := NewTrainer(l.model.rules, start.piles(), 0)
	if err != nil {
		return err
	}
	// Knowing every position makes its play independent of the boards that it met before.
	t.model = l.model
	for _, s := range t.starts {
		for l.model.value(s) == unknown {
			if err := ctx.Err(); err != nil {
				return err
			}
			t.playFrom(s)
		}
	}
	for _, s := range t.starts {
		l.trained[s.key()] = true
	}
	return nil
}

// Pick implements [Picker].
func (l *Learner) Pick(state []int) nim.Move {
	rules := l.model.rules
	s := shape(nil).of(rules, state)
	_ = l.train(context.Background(), s) // on too large a board it still moves legally
	if l.model.value(s) == won {
		for size, take := range s.moves(rules) {
			if l.model.value(s.after(rules, size, take)) == lost {
				return nim.Move{Pile: slices.Index(state, size), Take: take}
			}
		}
	}
	return stall(rules, state)
}
