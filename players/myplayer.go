package players

import (
	"context"

	"github.com/nimarena/nimarena/nim"
)

// MyPlayer is yours to rewrite: what [MyPlayer.Move] returns is what it plays.
// As it comes, it wins whenever it can, and sets traps when it cannot.
//
// To try your changes, run: go run ./cmd/myplayer-vs-random
type MyPlayer struct {
	rules nim.Rules  // the rules of the current game
	traps trapSetter // finds the move that is hardest to answer; your own Move need not use it
}

// NewMyPlayer returns a MyPlayer.
func NewMyPlayer() *MyPlayer { return &MyPlayer{} }

// Name returns the name that results show.
func (*MyPlayer) Name() string { return "MyPlayer" }

// Prepare is called before each game, and remembers the rules of that game.
func (p *MyPlayer) Prepare(_ context.Context, game Game) error {
	p.rules = game.Rules
	return nil
}

// Move is called on each of your turns. It gets the size of each pile, such as [1 2 3].
// It returns all the piles with one of them made smaller, such as [1 2 0].
func (p *MyPlayer) Move(state []int) []int {
	// Nim is solved, so the rules can find a winning move whenever there is one.
	// A move says which pile to take from, counted from 0, and how many sticks to take.
	move, canWin := p.rules.WinningMove(state)

	// If no move wins, give the opponent the most ways to go wrong.
	if !canWin {
		move = p.traps.bestTry(p.rules, state)
	}

	// Make the move on a copy of the piles. There is nothing to take once the game is over.
	next := make([]int, len(state))
	copy(next, state)
	if move.Take > 0 {
		next[move.Pile] -= move.Take
	}
	return next
}
