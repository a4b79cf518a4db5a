package guess

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const maxPositions = 30

// Positions returns a few small positions within a game's piles, the smallest first. They are the
// same on every run, so a guess is repeatable.
func Positions(game players.Game) (all [][]int) {
	largest := 5 // a bot that searches the whole game must be able to answer in time
	if len(game.Start) == 1 {
		largest = 16
	}

	largest += 2 * (game.Rules.NthTake(0) - 1)
	rng := rand.New(rand.NewPCG(1, 2))
	for try := 0; len(all) < maxPositions && try < 20*maxPositions; try++ {
		state := make([]int, len(game.Start))
		for i, size := range game.Start[:min(len(state), 8)] {
			state[i] = rng.IntN(min(size, largest) + 1)
		}
		if !game.Rules.Over(state) && !slices.ContainsFunc(all, func(s []int) bool { return slices.Equal(s, state) }) {
			all = append(all, state)
		}
	}

	// If there are few positions, we repeat them, so that a random bot gives enough answers to
	// judge.
	for distinct := len(all); distinct > 0 && len(all)+distinct <= maxPositions+2; {
		all = append(all, all[:distinct]...)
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

// A Reading is one way to read a call's answers, such as "row,count", and how well the call plays
// if it is read that way.
type Reading struct {
	Call
	Form  protocol.Form
	Asked int
	Legal int
	Right int // how many legal answers did not miss a win

	// An ending is misère or normal play. A bot may have been written for either.
	moves       []nim.Move // the legal moves
	won         [2]int     // how many moves win, under the game's ending and under the other
	skill       int        // the percentage of winning positions that it wins, under its better ending
	suitsEnding bool       // whether its better ending is the game's
}

// A Tally scores one call's answers in every form at once.
type Tally struct {
	// Failure describes the first answer that was not a legal move in any form.
	Failure string

	endings  [2]nim.Rules // the game's rules, and the same rules with the other ending
	winning  [2]int       // how many of the positions are winning under each
	total    int          // how many positions there are
	asked    int          // how many of them have been asked so far
	readings []Reading
}

// NewTally returns an empty tally for the Positions of a game.
func NewTally(game players.Game, call Call) *Tally {
	other := game.Rules
	other.Normal = !other.Normal
	t := &Tally{endings: [2]nim.Rules{game.Rules, other}}
	for _, state := range Positions(game) {
		t.total++
		for i, rules := range t.endings {
			t.winning[i] += oneIf(rules.MoverWins(state))
		}
	}

	for _, form := range protocol.Forms() {
		if !form.OnePile() || len(game.Start) == 1 {
			t.readings = append(t.readings, Reading{Call: call, Form: form, Asked: t.total})
		}
	}
	return t
}

// Add counts an answer, or the failure to give one.
func (t *Tally) Add(state []int, answer protocol.Answer, err error) {
	t.asked++
	if err != nil {
		t.Failure = cmp.Or(t.Failure, fmt.Sprintf("failed on %s: %v", nim.FormatPiles(state), err))
		return
	}

	isLegalInSomeForm := false
	for i := range t.readings {
		if t.count(&t.readings[i], state, answer) {
			isLegalInSomeForm = true
		}
	}

	if !isLegalInSomeForm && t.Failure == "" {
		value, _, _ := strings.Cut(string(answer), ";")
		value = strings.TrimSpace(value)
		t.Failure = fmt.Sprintf("returned %.80s for %s, which is not a move", value, nim.FormatPiles(state))
	}
}

// count adds an answer to a reading, and reports whether it is legal in that form.
func (t *Tally) count(r *Reading, state []int, answer protocol.Answer) bool {
	next, err := answer.Read(r.Form, state)
	if err != nil {
		return false
	}

	move, err := t.endings[0].Check(state, next)
	if err != nil {
		return false
	}

	r.Legal++
	r.moves = append(r.moves, move)
	r.Right += oneIf(!t.endings[0].MoverWins(state) || !t.endings[0].MoverWins(next))
	for i, rules := range t.endings {
		r.won[i] += oneIf(!rules.MoverWins(next))
	}

	own, other := 100*r.won[0]/max(t.winning[0], 1), 100*r.won[1]/max(t.winning[1], 1)
	r.skill = max(own, other)
	r.suitsEnding = own >= other
	return true
}

// Hopeless reports whether over half of the positions were asked, and no answer was legal.
func (t *Tally) Hopeless() bool { return 2*t.asked > t.total && len(t.Readings()) == 0 }

// Readings returns the forms in which some answer was legal.
func (t *Tally) Readings() []Reading {
	return slices.DeleteFunc(slices.Clone(t.readings), func(r Reading) bool { return r.Legal == 0 })
}
