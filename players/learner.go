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
	given *Model // nil if it trains itself

	// A Learner that trains itself keeps its own model, and the starts that it has trained for.
	own     *Model
	trained map[string]bool
}

// NewLearner returns a Learner that plays model, which Learners may share.
// With a nil model it trains itself for each board that it meets, until it
// knows every position there.
func NewLearner(model *Model) *Learner { return &Learner{given: model} }

// Name returns "Learner". With a model it adds the length of the training, as in "Learner:games=2000".
func (l *Learner) Name() string {
	if l.given == nil {
		return "Learner"
	}
	return fmt.Sprintf("Learner:games=%d", l.given.games)
}

// model returns the model that the Learner plays from.
func (l *Learner) model() *Model {
	if l.given != nil {
		return l.given
	}
	if l.own == nil {
		l.startOver(nim.Rules{})
	}
	return l.own
}

func (l *Learner) startOver(rules nim.Rules) {
	l.own = newModel(rules, nil)
	l.trained = map[string]bool{}
}

// Move implements [NimPlayer].
func (l *Learner) Move(state []int) []int { return after(state, l.Pick(state)) }

// Prepare implements [Preparer]. It refuses rules that its model was not
// trained for and, if it trains itself, a board too large to learn.
func (l *Learner) Prepare(ctx context.Context, game Game) error {
	if game.Rules != l.model().rules {
		if l.given != nil {
			return fmt.Errorf("the model was trained for %v, but this game is %v: train one for these rules",
				l.model().rules, game.Rules)
		}
		l.startOver(game.Rules)
	}
	return l.train(ctx, shape(nil).of(game.Rules, game.Start))
}

func (l *Learner) train(ctx context.Context, start shape) error {
	if l.given != nil || len(start) == 0 || l.trained[start.key()] {
		return nil
	}

	t, err := NewTrainer(l.model().rules, start.piles(), 0)
	if err != nil {
		return err
	}

	// Knowing every position makes its play independent of the boards that it met before.
	t.model = l.model()
	for _, s := range t.starts {
		for l.model().value(s) == unknown {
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

// Pick returns the move that Move makes, or the zero Move if there is none.
func (l *Learner) Pick(state []int) nim.Move {
	rules := l.model().rules
	s := shape(nil).of(rules, state)
	_ = l.train(context.Background(), s) // On a board that is too large to learn, it still moves legally.
	if l.model().value(s) == won {
		for size, take := range s.moves(rules) {
			if l.model().value(s.after(rules, size, take)) == lost {
				return nim.Move{Pile: slices.Index(state, size), Take: take}
			}
		}
	}
	return stall(rules, state)
}
