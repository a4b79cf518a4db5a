package referee

import (
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// Beside the optional interfaces of package players, the referee knows these methods by their shape.

// A ruleSetter and a takesSetter learn the rules with no import, as [players.Preparer] describes.
type (
	ruleSetter interface {
		SetRules(normal bool, maxTake int)
	}
	takesSetter interface {
		SetTakes(takes []int)
	}
)

// A failer can say why its latest Move returned nil. That keeps a reason such
// as [players.ErrQuit] when a wrapper calls Move and not MoveContext.
type failer interface {
	Err() error
}

// An outputKeeper has output to show beside a forfeit, as a program in another process does.
type outputKeeper interface {
	RecentOutput() string
}

// A delayer can tell how long the machine has kept it from running, so that
// only its own time counts against it. The watchdog calls Delay from another
// goroutine, now and then during a slow call, and uses how much it has grown.
type delayer interface {
	Delay() time.Duration
}

// A learner knows whether its games change it. A program in another process has
// GameOver and Close whether or not the bot inside uses them, so those say nothing.
type learner interface {
	Learns() bool
}

// A picker moves without allocating, and neither changes nor keeps state.
type picker interface {
	Pick(state []int) nim.Move
}

// builtinPicker returns p if it is a built-in player that can be trusted with the referee's own state,
// and otherwise nil. A user's type that embeds one may have its own Move, and MyPlayer is the user's to rewrite.
func builtinPicker(p players.NimPlayer) picker {
	switch p.(type) {
	case *players.Random, *players.TakeOne, *players.Greedy, *players.Genius,
		*players.Minimax, *players.MCTS, *players.Learner:
		return p.(picker)
	}
	return nil
}
