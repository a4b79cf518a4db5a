package players

import (
	"context"
	"errors"
	"time"

	"github.com/nimarena/nimarena/nim"
)

// A NimPlayer plays Nim.
type NimPlayer interface {
	Name() string
	// Move returns the state after the move. The argument is the player's
	// own: it may change it, return it or keep it.
	Move(state []int) []int
}

// A Game is what a player may know before the first move.
type Game struct {
	Rules nim.Rules
	Start []int  // valid until the next call of Prepare
	Seed  uint64 // for this player in this game; draw from it, and runs repeat
}

// A Preparer is told of each game before it starts. Prepare has its own time
// limit, longer than a move's. An error forfeits the game as a crash.
type Preparer interface {
	Prepare(ctx context.Context, game Game) error
}

// A RuleSetter is told the rules before each game, as a [Preparer] is, but
// needs no import for it. A maxTake of 0 is no limit, and -2 is [nim.Half].
type RuleSetter interface {
	SetRules(normal bool, maxTake int)
}

// A TakesSetter is told the allowed takes, smallest first, before each game whose
// rules list them. The maxTake of a [RuleSetter] is then the largest of them.
type TakesSetter interface {
	SetTakes(takes []int)
}

// A Listener hears how each of its games ended, after a forfeit too. GameOver
// comes before its next game, with the last state, and has as long as Prepare.
// After a timeout it goes to the player that takes the place of the late one.
// A panic in it forfeits the next game.
type Listener interface {
	GameOver(won bool, state []int)
}

// A Picker can move without allocating. Pick must choose as Move would, and
// must not change or keep state, which the referee reuses. It returns the zero
// Move where there is none.
type Picker interface {
	Pick(state []int) nim.Move
}

// A ContextMover has a move that can be cancelled, or fail with a reason. The
// referee calls MoveContext in place of Move, and cancels ctx when the move
// time is over. An error forfeits the game as a crash, unless it matches
// [ErrQuit], [ErrBadAnswer] or [ErrMachine].
type ContextMover interface {
	MoveContext(ctx context.Context, state []int) ([]int, error)
}

// Errors with a meaning to the referee, from MoveContext or Prepare.
var (
	// ErrQuit abandons the game: nobody wins.
	ErrQuit = errors.New("quit the game")
	// ErrBadAnswer forfeits the game as illegal: the answer was no state at all.
	ErrBadAnswer = errors.New("not a list of whole numbers")
	// ErrDied is a crash that counts towards retirement, as a timeout does.
	ErrDied = errors.New("the process died")
	// ErrMachine is a failure of the machine or the harness, such as too many
	// open files. It is nobody's forfeit: the run ends with the error.
	ErrMachine = errors.New("a fault of this machine, not of the bot")
)

// A Person has no move time if IsPerson returns true.
type Person interface {
	IsPerson() bool
}

// A Delayer can tell how long the machine has kept it from running, so that
// only its own time counts against it. The referee calls Delay from another
// goroutine, now and then during a slow call, and uses how much it has grown.
type Delayer interface {
	Delay() time.Duration
}

// An OutputKeeper has output to show beside a forfeit.
type OutputKeeper interface {
	// RecentOutput returns the end of what the player printed in this game, or in its latest move.
	RecentOutput() string
}

// after returns a copy of state with m made. The zero Move changes nothing.
func after(state []int, m nim.Move) []int {
	next := make([]int, len(state))
	copy(next, state)
	if m.Take > 0 {
		next[m.Pile] -= m.Take
	}
	return next
}

// largest returns the index of the first of the largest piles, or -1 if all are empty.
func largest(state []int) int {
	best, most := -1, 0
	for pile, size := range state {
		if size > most {
			best, most = pile, size
		}
	}
	return best
}

// stall takes the least that it may from the largest pile, which keeps the game long.
func stall(rules nim.Rules, state []int) nim.Move {
	pile := largest(state)
	if pile < 0 || rules.TakeCount(state[pile]) == 0 {
		return nim.Move{}
	}
	return nim.Move{Pile: pile, Take: rules.NthTake(0)}
}
