package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// mostRows is how many rows the page shows.
const mostRows = 30

// Options are what the command line has decided.
type Options struct {
	Opponents    []Opponent
	Chosen       int // the opponent when the page opens
	coach.Config     // of the first game, but for the players
}

// An Opponent is one that the page may choose. The page names it by its place in the list alone.
type Opponent struct {
	Name  string `json:"name"`
	Group string `json:"group"`
	About string `json:"about"`

	Load Loader `json:"-"` // nil for another person
}

// A Loader returns a computer as it now is, or says why it cannot play such a game.
// While its ID stays the same, a tab keeps the player that it has.
type Loader func(ctx context.Context, rules nim.Rules, start []int) (tournament.Entrant, error)

// Validate reports a board that the page cannot show.
func (o Options) Validate() error { return cmp.Or(fits(o.Start), o.Rules.ValidateStart(o.Start)) }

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
	Takes    string    `json:"takes"`
	Opponent int       `json:"opponent"`
	Second   bool      `json:"second"`
	Names    [2]string `json:"names"` // of two people
}

type choices struct {
	Run       string     `json:"run"`
	Opponents []Opponent `json:"opponents"`
	Settings  settings   `json:"settings"`
}

func (o Options) choices(run string) choices {
	return choices{run, o.Opponents, settings{
		Piles: nim.FormatPiles(o.Start), Opponent: o.Chosen, Second: o.Second,
		Normal: o.Rules.Normal, MaxTake: o.Rules.MaxTake, Takes: o.Rules.Takes.String(),
	}}
}

// people returns the names that two people go by.
func (s settings) people() [2]string {
	return [2]string{cmp.Or(prose.SafeName(s.Names[0]), "Player 1"), cmp.Or(prose.SafeName(s.Names[1]), "Player 2")}
}

// board checks the rules and the piles.
func (s settings) board() (rules nim.Rules, piles []int, err error) {
	rules = nim.Rules{Normal: s.Normal, MaxTake: s.MaxTake}
	if s.Takes != "" {
		rules.Takes, err = nim.ParseTakeSet(s.Takes)
	}
	piles, pilesErr := nim.ParsePiles(s.Piles)
	return rules, piles, cmp.Or(err, pilesErr, fits(piles), rules.ValidateStart(piles))
}

// config checks a page's settings, and loads the opponent.
func (o Options) config(ctx context.Context, s settings) (coach.Config, error) {
	rules, piles, err := s.board()
	if err != nil {
		return coach.Config{}, err
	}
	if s.Opponent < 0 || s.Opponent >= len(o.Opponents) {
		return coach.Config{}, errors.New("there is no such opponent")
	}
	cfg := o.Config
	cfg.Rules, cfg.Start, cfg.Second = rules, piles, s.Second
	names := s.people()
	load := o.Opponents[s.Opponent].Load
	if load != nil {
		cfg.Computer, err = load(ctx, rules, piles)
		names = [2]string{coach.You, cfg.Computer.Name}
	}
	cfg.SetNames(names)
	return cfg, err
}
