package nimtest

import (
	"context"

	"github.com/nimarena/nimarena/players"
)

// NewPasser returns a player that takes nothing, which is illegal.
func NewPasser() players.NimPlayer {
	return players.Func("Passer", func(state []int) []int { return state })
}

// NewPanicker returns a player that panics on every move.
func NewPanicker() players.NimPlayer {
	return players.Func("Panicker", func([]int) []int { panic("on purpose") })
}

// NewSleeper returns a player whose move never returns.
func NewSleeper() players.NimPlayer {
	return players.Func("Sleeper", func([]int) []int { select {} })
}

// NewWrongEnding returns a player that is perfect for the other ending than
// the one that it is prepared for.
func NewWrongEnding() players.NimPlayer { return wrongEnding{players.NewGenius()} }

type wrongEnding struct{ genius *players.Genius }

func (wrongEnding) Name() string             { return "WrongEnding" }
func (p wrongEnding) Move(state []int) []int { return p.genius.Move(state) }

func (p wrongEnding) Prepare(ctx context.Context, game players.Game) error {
	game.Rules.Normal = !game.Rules.Normal
	return p.genius.Prepare(ctx, game)
}
