package tournament

import (
	"fmt"
	"math/rand/v2"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/internal/box"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

const (
	mostAllStarts = 1_000_000
	mostShuffled  = 100_000 // up to here, random starts are dealt like cards, so that none repeats early
)

// A deck gives the start of each pair of games. It is a list, a set of
// numbered positions, or, with neither, an endless draw from the piles.
type deck struct {
	rules nim.Rules
	piles []int
	seed  uint64

	list    [][]int
	firsts  []int // for each of list, the first that equals it
	box     box.Box
	numbers []int32
}

// newDeck also settles s.Games for AllStarts, and returns what deserves a warning.
func newDeck(s *Setup) (*deck, []Warning, error) {
	d := &deck{rules: s.Rules, piles: s.Piles, seed: referee.Seed(s.Seed, -1)}
	var warnings []Warning
	switch s.Starts {
	case FixedStarts:
		d.setList([][]int{s.Piles})
	case ListedStarts:
		d.setList(s.Positions)
		if used := (s.Games + 1) / 2; used < len(d.list) {
			warnings = append(warnings, Warning{"unused-starts", fmt.Sprintf(
				"Only the first %d of the %d starts are played. Use --games %d to play them all.", used, len(d.list), 2*len(d.list))})
		}
	case RandomStarts, AllStarts:
		switch {
		case s.Rules.Forced(s.Piles):
			d.setList([][]int{s.Piles})
			warnings = append(warnings, Warning{"decided-starts", fmt.Sprintf(
				"Within %s every line of play has the same winner, so all games start from those piles and show no skill. "+
					"Use larger piles, and a take limit above 1.", plain.Piles(s.Piles))})
		case s.Starts == RandomStarts && d.setBox(mostShuffled):
			rand.New(rand.NewPCG(d.seed, 0)).Shuffle(len(d.numbers), func(i, j int) { d.numbers[i], d.numbers[j] = d.numbers[j], d.numbers[i] })
		case s.Starts == AllStarts && !d.setBox(mostAllStarts):
			return nil, nil, fmt.Errorf("there are over %s positions within %s, too many to play them all: use random starts or smaller piles",
				plain.Number(mostAllStarts), plain.Piles(s.Piles))
		}
		if s.Starts == AllStarts {
			s.Games = 2 * d.size()
		}
	default:
		return nil, nil, fmt.Errorf("unknown starts %q: use fixed, random, all or listed", s.Starts)
	}
	return d, warnings, nil
}

func (d *deck) setList(list [][]int) {
	d.list = list
	seen := map[string]int{}
	for i, state := range list {
		key := nim.FormatPiles(state)
		if _, repeat := seen[key]; !repeat {
			seen[key] = i
		}
		d.firsts = append(d.firsts, seen[key])
	}
}

func (d *deck) setBox(limit int) (fits bool) {
	d.box, fits = box.New(d.piles, limit)
	state := make([]int, len(d.piles))
	for i := range d.box.Size() {
		if !d.rules.Forced(state) {
			d.numbers = append(d.numbers, int32(i))
		}
		d.box.Next(state)
	}
	return fits
}

// size returns after how many pairs the starts come round again, or 0 for never.
func (d *deck) size() int { return len(d.list) + len(d.numbers) }

// first returns the first pair that has the same start as this one.
func (d *deck) first(pair int) int {
	switch {
	case len(d.list) == 1:
		return 0
	case d.list != nil:
		return d.firsts[pair%len(d.list)]
	case d.numbers != nil:
		return pair % len(d.numbers)
	default:
		return pair
	}
}

// start returns the start of a pair, reusing the memory of state.
func (d *deck) start(pair int, state []int) []int {
	if d.list != nil {
		return append(state[:0], d.list[d.first(pair)]...)
	}
	state = append(state[:0], d.piles...)
	if d.numbers != nil {
		d.box.At(int(d.numbers[d.first(pair)]), state)
		return state
	}
	for seed, n := referee.Seed(d.seed, pair), 0; n == 0 || d.rules.Forced(state); {
		for i, size := range d.piles {
			state[i] = int(referee.Seed(seed, n) % uint64(size+1))
			n++
		}
	}
	return state
}
