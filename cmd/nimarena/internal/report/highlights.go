package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// These limit the games that a page shows, and the games that are kept to choose from.
const (
	maxForfeits = 30
	maxUpsets   = 20
	maxPairings = 120
	maxMoves    = 120
	maxKept     = 20_000
)

// Highlights collects a limited number of an event's games, from which the page's replays are chosen.
type Highlights struct {
	forfeits []tournament.Game
	seen     map[[2]string]bool            // the forfeits kept, by player and kind
	wins     map[[2]string]tournament.Game // by winner and loser
	tooLarge bool                          // whether some game was too large to replay
}

// NewHighlights returns an empty set.
func NewHighlights() *Highlights {
	return &Highlights{seen: map[[2]string]bool{}, wins: map[[2]string]tournament.Game{}}
}

// Add considers a game. It never fails.
func (h *Highlights) Add(g tournament.Game) error {
	tooLarge := len(g.Moves) > maxMoves || len(g.Start) > maxRows
	h.tooLarge = h.tooLarge || tooLarge
	if g.Winner == tournament.Nobody || tooLarge {
		return nil
	}

	loser := g.Players[1-g.Winner]
	if f := g.Forfeit; f != nil {
		key := [2]string{loser, string(f.Kind)}
		if !f.Unplayed && !h.seen[key] && len(h.forfeits) < maxForfeits {
			h.seen[key] = true
			h.forfeits = append(h.forfeits, g)
		}
		return nil
	}

	// Of one player's wins over another, a longer game has more to show.
	key := [2]string{g.Players[g.Winner], loser}
	old, ok := h.wins[key]
	isLonger := ok && len(g.Moves) > len(old.Moves)
	isNewAndFits := !ok && len(h.wins) < maxKept
	if isLonger || isNewAndFits {
		h.wins[key] = g
	}
	return nil
}

// A replay is a game as the viewer's script reads it.
type replay struct {
	Label   string    `json:"label"`
	Players [2]string `json:"players"`
	Start   []int     `json:"start"`
	Moves   []step    `json:"moves"`
	Ending  string    `json:"ending"`
	Decider int       `json:"decider"` // the number of the move that decided it, or 0
	Decided string    `json:"decided"`
}

type step struct {
	Pile   int    `json:"pile"`
	Take   int    `json:"take"`
	Better string `json:"better,omitempty"` // what would have won, after a mistake
}

// choose returns forfeits, then the largest upsets, then a game of each pairing, best players first.
func (h *Highlights) choose(r *tournament.Result) (all []replay) {
	for _, g := range h.forfeits {
		all = append(all, newReplay(r.Rules, "Forfeit", g))
	}

	players := byStrength(r.Players)
	type upset struct {
		game tournament.Game
		gap  float64
	}
	var upsets []upset
	var usual []tournament.Game
	for i, weaker := range players {
		for _, stronger := range players[:i] {
			expected, asExpected := h.wins[[2]string{stronger.Name, weaker.Name}]
			surprise, surprised := h.wins[[2]string{weaker.Name, stronger.Name}]
			showsSurprise := !asExpected || r.Format == tournament.HeadToHead

			// A loss is no upset if the stronger player was given a losing start.
			if surprised && clearlyAbove(stronger, weaker) && loserMadeMistake(r.Rules, surprise) {
				upsets = append(upsets, upset{surprise, strength(stronger) - strength(weaker)})
			} else if surprised && showsSurprise {
				usual = append(usual, surprise)
			}
			if asExpected {
				usual = append(usual, expected)
			}
		}
	}

	slices.SortStableFunc(upsets, func(a, b upset) int { return cmp.Compare(b.gap, a.gap) })
	for _, u := range upsets[:min(len(upsets), maxUpsets)] {
		all = append(all, newReplay(r.Rules, "Upset", u.game))
	}
	for _, g := range usual[:min(len(usual), maxPairings)] {
		all = append(all, newReplay(r.Rules, "Pairing", g))
	}
	return all
}

// byStrength returns a copy of the players, best first.
func byStrength(players []tournament.Standing) []tournament.Standing {
	return slices.SortedStableFunc(slices.Values(players), func(a, b tournament.Standing) int {
		return cmp.Compare(strength(b), strength(a))
	})
}

func strength(p tournament.Standing) float64 {
	if p.Rating != nil {
		return p.Rating.Elo
	}
	return p.Overall.Value
}

func clearlyAbove(a, b tournament.Standing) bool {
	if a.Rating != nil {
		return a.Rating.Low > b.Rating.High
	}
	return a.Overall.Low > b.Overall.High
}

// loserMadeMistake reports whether the loser missed a winning move.
func loserMadeMistake(rules nim.Rules, g tournament.Game) bool {
	for s := range coach.Steps(rules, g) {
		if s.Mistake && s.Seat != g.Winner {
			return true
		}
	}
	return false
}

func newReplay(rules nim.Rules, kind string, g tournament.Game) replay {
	r := replay{
		Label:   fmt.Sprintf("%s: %s beats %s", kind, g.Players[g.Winner], g.Players[1-g.Winner]),
		Players: g.Players, Start: g.Start, Moves: []step{}, Ending: coach.Ending(rules, g),
	}
	if g.Number > 0 {
		r.Label += fmt.Sprintf(" (game %d)", g.Number)
	}

	r.Decider, r.Decided = coach.Decided(rules, g)
	for s := range coach.Steps(rules, g) {
		m := step{Pile: s.Move.Pile, Take: s.Move.Take}
		if s.Mistake {
			m.Better = s.Better.String()
		}
		r.Moves = append(r.Moves, m)
	}
	return r
}
