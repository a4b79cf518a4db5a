package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/nim"
)

// A view is all that the page knows of a game. The page holds no rule of Nim.
type view struct {
	Tab      string    `json:"tab"`
	Revision int       `json:"revision"`
	Settings settings  `json:"settings"`
	Rules    string    `json:"rules"`
	Players  [2]player `json:"players"` // by seat
	ToMove   int       `json:"toMove"`
	Rows     []row     `json:"rows"`
	Moves    []move    `json:"moves"`
	CanUndo  bool      `json:"canUndo"`
	Advice   *advice   `json:"advice"` // nil once the game is over
	Ending   *result   `json:"ending"` // nil until the game is over
}

type player struct {
	Name   string `json:"name"`
	Person bool   `json:"person"`
	Wins   int    `json:"wins"`
}

type row struct {
	Start int    `json:"start"`
	Size  int    `json:"size"`
	Limit int    `json:"limit"` // the most that may be taken
	Takes []int  `json:"takes"` // the allowed takes; nil if every number up to Limit is allowed
	Value int    `json:"value"`
	Bits  string `json:"bits"`
}

type move struct {
	Seat    int    `json:"seat"`
	Pile    int    `json:"pile"`
	Take    int    `json:"take"`
	Text    string `json:"text"`
	Better  string `json:"better,omitempty"` // the winning move, if this one was a mistake
	Decided bool   `json:"decided,omitempty"`
}

type advice struct {
	Hint    move   `json:"hint"` // takes 0 if nothing wins
	Why     string `json:"why"`
	Sum     int    `json:"sum"`
	SumBits string `json:"sumBits"` // empty where the nim-sum does not decide
}

type result struct {
	Winner int      `json:"winner"`
	Title  string   `json:"title"`
	How    string   `json:"how"`
	Output string   `json:"output,omitempty"` // what a bot printed before it forfeited
	Review []string `json:"review"`
}

func (t *tab) view() *view {
	g := t.game
	v := &view{
		Tab: t.id, Revision: t.revision, Settings: t.settings, Rules: g.Rules.String(), ToMove: g.ToMove(),
		CanUndo: g.Undoable() > 0, Moves: movesOf(g),
	}
	for seat, name := range g.Names {
		v.Players[seat] = player{name, g.IsPerson(seat), t.series.Score().Wins[g.Side(seat)]}
	}

	state := g.State()
	width := explain.Bits(g.Rules, state)
	for i, size := range state {
		value := g.Rules.PileValue(size)
		v.Rows = append(v.Rows, row{
			Start: g.Start[i], Size: size, Limit: g.Rules.TakeLimit(size), Takes: listedTakes(g.Rules, size),
			Value: value, Bits: binary(value, width),
		})
	}

	if g.Over() {
		v.Ending = resultOf(g)
	} else {
		v.Advice = adviceOn(g, width)
	}
	return v
}

func listedTakes(rules nim.Rules, size int) (takes []int) {
	if rules.TakeCount(size) < rules.TakeLimit(size) {
		for m := range rules.Moves([]int{size}) {
			takes = append(takes, m.Take)
		}
	}
	return takes
}

func binary(n, width int) string { return fmt.Sprintf("%0*b", width, n) }

func movesOf(g *coach.Game) []move {
	decided := 0
	if g.Over() {
		decided, _ = coach.Decided(g.Rules, g.Record())
	}

	moves := []move{}
	for s := range coach.Steps(g.Rules, g.Record()) {
		m := move{Seat: s.Seat, Pile: s.Move.Pile, Take: s.Move.Take, Text: g.Describe(s.Seat, s.Move)}
		if s.Mistake && g.Over() {
			m.Better = s.Better.String()
			m.Decided = s.Number == decided
		}
		moves = append(moves, m)
	}
	return moves
}

func adviceOn(g *coach.Game, width int) *advice {
	state := g.State()
	a := &advice{Why: explain.WhyInWords(g.Rules, state), Sum: g.Rules.NimSum(state)}
	if explain.SumDecides(g.Rules, state) {
		a.SumBits = binary(a.Sum, width)
	}

	a.Hint.Text = coach.NoHint
	m, ok := g.Hint()
	if ok {
		a.Hint = move{Pile: m.Pile, Take: m.Take, Text: fmt.Sprintf("Hint: %v.", m)}
	}
	return a
}

func resultOf(g *coach.Game) *result {
	game := g.Record()
	r := &result{Winner: game.Winner, Title: g.Does(game.Winner, "win") + "!", How: g.Ending()}
	if game.Forfeit != nil {
		r.Output = game.Forfeit.Output
	} else if slices.Max(g.State()) > 0 {
		r.How = "No move is left under these rules. " + r.How
	}

	if g.TwoPeople() {
		_, decided := coach.Decided(g.Rules, game)
		r.Review = []string{decided}
		return r
	}
	r.Review = g.Review()
	r.Review[0] = strings.Replace(r.Review[0], "Review: the", "The", 1) // The page has its own heading.
	return r
}
