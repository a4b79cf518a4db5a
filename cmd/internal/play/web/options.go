package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nimarena/nimarena/cmd/internal/play/coach"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// mostRows is how many rows the page shows.
const mostRows = 30

// Options are what the command line has decided.
type Options struct {
	Opponents []Opponent
	Chosen    int // the opponent when the page opens
	Rules     nim.Rules
	Piles     []int
	Second    bool
	Seed      uint64
	MoveTime  time.Duration
}

// An Opponent is one that the page may choose. The page names it by its place in the list alone.
type Opponent struct {
	Name  string `json:"name"`
	Group string `json:"group"`
	About string `json:"about"`

	New func() players.NimPlayer `json:"-"` // nil for another person
	// Refusal, if set, says why it cannot play such a game.
	Refusal func(ctx context.Context, rules nim.Rules, starts ...[]int) error `json:"-"`
}

// Validate reports a board that the page cannot show.
func (o Options) Validate() error { return fits(o.Piles) }

func fits(piles []int) error {
	if len(piles) > mostRows {
		return fmt.Errorf("the page shows at most %d rows, not %d", mostRows, len(piles))
	}
	return nil
}

// settings are what a person chooses for a game.
type settings struct {
	Piles    string    `json:"piles"`
	Normal   bool      `json:"normal"`
	MaxTake  int       `json:"maxTake"`
	Opponent int       `json:"opponent"`
	Second   bool      `json:"second"`
	Names    [2]string `json:"names"` // of two people
}

type choices struct {
	Opponents []Opponent `json:"opponents"`
	Settings  settings   `json:"settings"`
}

func (o Options) choices() choices {
	piles := nim.FormatPiles(o.Piles)
	return choices{o.Opponents, settings{
		Piles: piles, Normal: o.Rules.Normal, MaxTake: o.Rules.MaxTake, Opponent: o.Chosen, Second: o.Second,
	}}
}

// config checks a page's settings.
func (o Options) config(ctx context.Context, s settings) (coach.Config, error) {
	rules := nim.Rules{Normal: s.Normal, MaxTake: s.MaxTake}
	piles, err := nim.ParsePiles(s.Piles)
	if err := cmp.Or(err, fits(piles), rules.Validate()); err != nil {
		return coach.Config{}, err
	}
	if s.Opponent < 0 || s.Opponent >= len(o.Opponents) {
		return coach.Config{}, errors.New("there is no such opponent")
	}
	opponent := o.Opponents[s.Opponent]
	if opponent.Refusal != nil {
		if err := opponent.Refusal(ctx, rules, piles); err != nil {
			return coach.Config{}, err
		}
	}
	names := [2]string{coach.You, plain.Name(opponent.Name)}
	if opponent.New == nil {
		names = [2]string{cmp.Or(plain.Name(s.Names[0]), "Player 1"), cmp.Or(plain.Name(s.Names[1]), "Player 2")}
	}
	taken := map[string]bool{}
	names = [2]string{plain.Unique(names[0], taken), plain.Unique(names[1], taken)}
	if s.Second {
		names = [2]string{names[1], names[0]}
	}
	return coach.Config{
		Rules: rules, Start: piles, Names: names, Seed: o.Seed, MoveTime: o.MoveTime,
		Computer: opponent.New, Second: s.Second,
	}, nil
}
