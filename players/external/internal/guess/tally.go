package guess

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	mostPositions = 30
	mostReadings  = 6
)

// Positions returns a few small positions within a game's piles, the smallest
// first. They are always the same, so that a guess is too.
func Positions(game players.Game) (all [][]int) {
	largest := 5 // a search of the whole game must not take long
	if len(game.Start) == 1 {
		largest = 16
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for try := 0; len(all) < mostPositions && try < 20*mostPositions; try++ {
		state := make([]int, len(game.Start))
		for i, size := range game.Start[:min(len(state), 8)] {
			state[i] = rng.IntN(min(size, largest) + 1)
		}
		if !nim.IsEmpty(state) && !slices.ContainsFunc(all, func(s []int) bool { return slices.Equal(s, state) }) {
			all = append(all, state)
		}
	}
	for distinct := len(all); distinct > 0 && len(all)+distinct <= mostPositions+2; {
		all = append(all, all[:distinct]...) // a bot that rolls dice needs more answers to show itself
	}
	slices.SortStableFunc(all, func(a, b []int) int { return cmp.Compare(sum(a), sum(b)) })
	return all
}

func sum(state []int) (sticks int) {
	for _, size := range state {
		sticks += size
	}
	return sticks
}

// A Reading is a call with a form of answer, and how it did.
type Reading struct {
	Call   string
	Form   protocol.Form
	Asked  int
	Legal  int
	Right  int  // legal answers that let no win go
	Varies bool // its legal answers were not all the same

	first    string // the first legal value that it gave
	firstRow int    // the row of that move
	oneRow   bool   // of several, all its legal moves took from that one
}

// addLegal counts a legal answer, which took from row.
func (r *Reading) addLegal(value string, row int) {
	if r.Legal == 0 {
		r.first = value
		r.firstRow = row
	}
	r.Legal++
	r.Varies = r.Varies || value != r.first || r.Form == protocol.Changed
	r.oneRow = r.oneRow && row == r.firstRow
}

// A Tally reads one call's answers in every form.
type Tally struct {
	rules    nim.Rules
	total    int
	asked    int
	stuck    bool
	readings []Reading
}

// NewTally returns an empty tally for the Positions of a game.
func NewTally(game players.Game) *Tally {
	t := &Tally{rules: game.Rules, total: len(Positions(game))}
	for _, form := range protocol.Forms() {
		if !form.OnePile() || len(game.Start) == 1 {
			t.readings = append(t.readings, Reading{Form: form, Asked: t.total, oneRow: len(game.Start) > 1})
		}
	}
	return t
}

// Stuck reports whether an error cost the process, so that asking on would be slow.
func Stuck(err error) bool {
	return errors.Is(err, players.ErrDied) || errors.Is(err, context.DeadlineExceeded)
}

// Add counts an answer, or the failure to give one.
func (t *Tally) Add(state []int, answer protocol.Answer, err error) {
	t.asked++
	if err != nil {
		t.stuck = Stuck(err)
		return
	}
	value, _, _ := strings.Cut(string(answer), ";")
	for i := range t.readings {
		r := &t.readings[i]
		next, err := answer.Read(r.Form, state)
		if err != nil {
			continue
		}
		move, err := t.rules.Check(state, next)
		if err != nil {
			continue
		}
		r.addLegal(value, move.Pile)
		if !t.rules.MoverWins(state) || !t.rules.MoverWins(next) {
			r.Right++
		}
	}
}

// Hopeless reports whether more answers are not worth asking for.
func (t *Tally) Hopeless() bool { return t.stuck || 2*t.asked > t.total && len(t.Readings()) == 0 }

// Readings returns the forms in which some answer was legal.
func (t *Tally) Readings() []Reading {
	return slices.DeleteFunc(slices.Clone(t.readings), func(r Reading) bool { return r.Legal == 0 })
}

// plausible leaves out a getter or a constant, which on one pile may well be legal.
func (r Reading) plausible() bool {
	if r.Form == protocol.Piles && !strings.Contains(r.Call, "piles") {
		return false // it gives one number, which is the form "left"
	}
	if r.oneRow && r.Legal < r.Asked && strings.Contains(r.Call, ",") {
		return false // it applies the row and the count that our arguments happen to spell
	}
	return 2*r.Legal > r.Asked && (r.Varies || likelyName.MatchString(r.function()))
}

// function returns the name of the function or the method that is called.
func (r Reading) function() string {
	name, _, _ := strings.Cut(r.Call[strings.LastIndex(r.Call, ").")+1:], "(")
	return name
}

// misplaced reports whether r is a constant only because the position went to the wrong parameter.
func (r Reading) misplaced(all []Reading) bool {
	return !r.Varies && slices.ContainsFunc(all, func(other Reading) bool {
		return other.function() == r.function() && other.plausible() && other.Varies && other.Right > r.Right
	})
}

// Rank returns the best few readings that were legal more often than not: the
// most often legal first, and then the most often right. A function comes again only
// with arguments that are right as often.
func Rank(readings []Reading) (best []Reading) {
	slices.SortStableFunc(readings, func(a, b Reading) int {
		return cmp.Or(cmp.Compare(b.Legal, a.Legal), cmp.Compare(b.Right, a.Right))
	})
	for _, r := range readings {
		listed := slices.ContainsFunc(best, func(b Reading) bool {
			return b.Call == r.Call || b.function() == r.function() && b.Right > r.Right
		})
		if r.plausible() && !r.misplaced(readings) && !listed && len(best) < mostReadings {
			best = append(best, r)
		}
	}
	return best
}
