package players

import (
	"context"

	"github.com/nimarena/nimarena/nim"
)

// MyPlayer is yours to rewrite: what [MyPlayer.Move] returns is what it plays.
// As it comes, it never lets a won position go, and sets traps in a lost one.
type MyPlayer struct {
	trapSetter // in traps.go; it also holds the rules, as p.rules
}

// NewMyPlayer returns a MyPlayer.
func NewMyPlayer() *MyPlayer { return &MyPlayer{} }

// Name returns "MyPlayer".
func (*MyPlayer) Name() string { return "MyPlayer" }

// Move gets the size of each pile, such as [1 2 3]. It returns all the piles
// with one of them made smaller, such as [1 2 0].
func (p *MyPlayer) Move(state []int) []int {
	move, canWin := p.rules.WinningMove(state)
	if !canWin {
		move = p.trapSetter.Pick(state)
	}
	return after(state, move)
}

// Prepare tells MyPlayer the rules before each game.
func (p *MyPlayer) Prepare(_ context.Context, game Game) error {
	p.setRules(game.Rules)
	return nil
}

// Pick returns the move that Move makes, or the zero Move if that is illegal.
// The referee asks Move itself, since MyPlayer embeds a [Picker].
func (p *MyPlayer) Pick(state []int) nim.Move {
	own := append([]int{}, state...) // Move may change it
	move, _ := p.rules.Check(state, p.Move(own))
	return move
}
