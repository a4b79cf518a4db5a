package play

import (
	"context"
	"errors"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/web"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// An Opponent is a computer that a person can play. Its Load is nil for another person.
type Opponent = web.Opponent

// levels returns the opponents for people who do not want to choose a player.
func levels() []Opponent {
	fallible := func(skill float64) func() players.NimPlayer {
		return func() players.NimPlayer { return players.NewFallibleGenius(skill, 0) }
	}
	level := func(name, about string, construct func() players.NimPlayer) Opponent {
		return Opponent{Name: name, Group: "Levels", About: about, Load: loader(name, construct)}
	}

	newMyPlayer := func() players.NimPlayer { return players.NewMyPlayer() }
	perfect := level("Perfect", "Never makes a mistake. You can still win, if the start is a win for you.", newMyPlayer)
	perfect.Load = Builtin(newMyPlayer).Load // It plays under its own name.

	return []Opponent{
		level("Easy", "Plays its best about one time in five, and otherwise at random.", fallible(0.2)),
		level("Medium", "Plays its best about three times in five, and otherwise at random.", fallible(0.6)),
		level("Hard", "Plays its best about nine times in ten, and otherwise at random.", fallible(0.9)),
		perfect,
	}
}

// ParseLevel returns the opponent for a level.
func ParseLevel(name string) (Opponent, error) {
	for _, level := range levels() {
		if strings.EqualFold(level.Name, name) {
			return level, nil
		}
	}
	return Opponent{}, errors.New("choose easy, medium, hard or perfect")
}

// Builtin returns an opponent that is written in Go and runs in this process.
func Builtin(construct func() players.NimPlayer) Opponent {
	name := construct().Name()
	return Opponent{Name: name, Group: "Built-in players", Load: loader(name, construct)}
}

// roster returns an opponent for each built-in player.
func roster() (all []Opponent) {
	for _, b := range players.Roster() {
		construct, _ := players.Parse(b.Name) // The name is from the roster.
		opponent := Builtin(construct)
		opponent.About = "How it plays: " + b.About + "."
		all = append(all, opponent)
	}
	return all
}

// loader returns a Loader for a built-in player. The Loader fails if the player cannot play the rules or the board.
func loader(name string, construct func() players.NimPlayer) web.Loader {
	return func(ctx context.Context, rules nim.Rules, start []int) (tournament.Entrant, error) {
		entrant := tournament.Entrant{New: construct, Name: name, ID: name}
		if preparer, ok := construct().(players.Preparer); ok {
			return entrant, preparer.Prepare(ctx, players.Game{Rules: rules, Start: start})
		}
		return entrant, nil
	}
}
