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

// maxRows is how many rows the page shows.
const maxRows = 30

// Options are what the command line has decided.
type Options struct {
	Opponents    []Opponent
	Chosen       int // the opponent when the page opens
	coach.Config     // the first game, without its players
}

// An Opponent is an entry in the page's menu. The page refers to it only by its index in the list.
type Opponent struct {
	Name  string `json:"name"`
	Group string `json:"group"`
	About string `json:"about"`

	Load Loader `json:"-"` // nil for another person
}

// A Loader returns the latest version of a computer player, or says why it cannot play such
// a game. A tab keeps its current player for as long as the entrant's ID stays the same.
type Loader func(ctx context.Context, rules nim.Rules, start []int) (tournament.Entrant, error)

// Validate reports a board that the page cannot show.
func (o Options) Validate() error { return cmp.Or(checkRows(o.Start), o.Rules.ValidateStart(o.Start)) }

func checkRows(piles []int) error {
	if len(piles) > maxRows {
		return fmt.Errorf("the page shows at most %d rows, not %d", maxRows, len(piles))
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
	Names    [2]string `json:"names"` // used when two people play
}

// choices are what the page's dialog for a new game offers.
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
	return rules, piles, cmp.Or(err, pilesErr, checkRows(piles), rules.ValidateStart(piles))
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
