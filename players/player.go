package players

import (
	"context"
	"errors"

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
	Start []int // valid until the next call of Prepare

	// Seed is for this player in this game. A player that draws its random numbers from it
	// makes runs repeatable. A Seed of 0 leaves a built-in player's generator running.
	Seed uint64
}

// A Preparer is told of each game before it starts. Prepare has its own time
// limit, longer than a move's. An error forfeits the game as a crash.
//
// A player that imports nothing can learn the rules from these methods instead:
//
//	SetRules(normal bool, maxTake int) // 0 is no limit, and -2 is nim.Half
//	SetTakes(takes []int)              // smallest first; only if the rules list the takes
type Preparer interface {
	Prepare(ctx context.Context, game Game) error
}

// A Listener is told how each of its games ended, after a forfeit too.
// A match or a tournament gives one Listener all of that player's games, so that it can learn.
//
// GameOver gets the last state. It is called before the next game, and has as long as Prepare.
// If a player is replaced after a timeout, the new player is told instead.
// A panic in GameOver forfeits the next game. After the last game, it gives a warning instead.
type Listener interface {
	GameOver(won bool, state []int)
}

// A ContextMover has a move that can be cancelled, or fail with a reason. The
// referee calls MoveContext in place of Move, and cancels ctx when the move
// time is over. An error forfeits the game as a crash, unless it matches
// [ErrQuit], [ErrBadAnswer] or [ErrMachine].
//
// A struct that embeds a ContextMover and has a Move of its own is asked through that Move.
type ContextMover interface {
	MoveContext(ctx context.Context, state []int) ([]int, error)
}

// These errors have a meaning to the referee when MoveContext or Prepare returns them.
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
