package play

import (
	"context"
	"fmt"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/cmd/internal/preset"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// A Game is a preset in which a person plays.
type Game struct {
	*preset.Preset
	flags Flags
}

// NewGame returns a preset in which a person plays a computer. Its help starts with about.
func NewGame(about string) *Game {
	g := NewGameForTwo(about)
	g.Cmd.Example = fmt.Sprintf("  %[1]s\n  %[1]s 3 4 5 --second", g.Cmd.Name())
	g.AddBoardFlags()
	g.flags.AddSecond()
	return g
}

// NewGameForTwo returns a preset in which two people play. Its help starts with about.
func NewGameForTwo(about string) *Game {
	g := &Game{Preset: preset.New(about + "\n" + Help)}
	g.flags.Add(g.Cmd)
	return g
}

// Against lets a person play a computer, with a coach, until the person leaves.
// It takes a constructor, because each tab of the browser needs a player of its own.
// If the preset has --player and that is given, that bot plays instead.
func (g *Game) Against(ctx context.Context, construct func() players.NimPlayer) error {
	opponent := Builtin(construct)

	if g.PlayerFlag() != "" {
		bot, err := g.BuildPlayer(ctx)
		if err != nil {
			return err
		}
		opponent = OwnBot(bot.Name+" ("+prose.SafeName(g.PlayerFlag())+")", g.rebuild)
	} else if g.Cmd.Flags().Lookup("player") != nil {
		g.NoteNamesake(opponent.Name)
	}

	return g.flags.Play(ctx, g.App, g.config(), opponent)
}

func (g *Game) rebuild(ctx context.Context, _ nim.Rules, _ []int) (tournament.Entrant, error) {
	return g.BuildPlayer(ctx)
}

// EachOther lets two people play until they leave.
func (g *Game) EachOther(ctx context.Context) error { return g.flags.Play(ctx, g.App, g.config()) }

func (g *Game) config() coach.Config {
	return coach.Config{Rules: g.Rules, Start: g.Piles, Seed: g.Seed, MoveTime: g.MoveTime}
}
