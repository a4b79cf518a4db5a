package judge

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

const (
	sampleSize  = 20_000
	sampleCells = 2_000_000 // positions times piles, which bounds its memory
)

// sample picks positions within the piles, smallest first: the small endgames,
// the piles themselves, and seeded draws of every scale.
func sample(cfg Config) [][]int {
	size := min(sampleSize, cfg.MaxPositions, sampleCells/len(cfg.Piles))
	all := slices.Concat(smallBox(cfg.Piles, max(size/4, 64)), endgames(cfg.Piles), [][]int{cfg.Piles})
	rng := rand.New(rand.NewPCG(cfg.Seed, 0))
	for len(all) < size {
		state := draw(rng, cfg.Piles)
		all = append(all, state)
		// Draws are nearly all won, so add the lost position behind some of them.
		if m, ok := cfg.Rules.WinningMove(state); ok && rng.IntN(3) == 0 {
			lost, _ := cfg.Rules.Apply(state, m)
			all = append(all, lost)
		}
	}

	all = slices.DeleteFunc(all, cfg.Rules.Over)
	slices.SortFunc(all, compare)
	return slices.CompactFunc(all, slices.Equal)
}

// smallBox returns all of the largest box, of up to size positions, that has
// small piles in the last places.
func smallBox(piles []int, size int) [][]int {
	small := make([]int, len(piles))
	grow := func(i, to int) bool {
		was := small[i]
		small[i] = min(to, piles[i])
		_, fits := schedule.NewBox(small, size)
		if !fits {
			small[i] = was
		}
		return fits && small[i] > was
	}

	var used []int
	for i := len(piles) - 1; i >= 0 && len(used) < 6; i-- {
		if grow(i, 3) {
			used = append(used, i)
		}
	}

	for grew := true; grew; {
		grew = false
		for _, i := range used {
			grew = grow(i, small[i]+1) || grew
		}
	}

	b, _ := schedule.NewBox(small, size)
	all := make([][]int, b.Size())
	for i := range all {
		all[i] = make([]int, len(piles))
		b.At(i, all[i])
	}
	return all
}

// endgames returns the endgames of more and more piles of 1, alone and beside a larger pile.
func endgames(piles []int) [][]int {
	var all [][]int
	state := make([]int, len(piles))
	for i := range min(len(piles), 16) {
		for _, size := range []int{piles[i], 2, 1} {
			state[i] = min(size, piles[i])
			all = append(all, slices.Clone(state))
		}
	}
	return all
}

// draw returns a random position, whose scale and number of empty piles are random too.
func draw(rng *rand.Rand, piles []int) []int {
	most := slices.Max(piles)
	if rng.IntN(2) == 0 {
		most = 1 << rng.IntN(bits.Len(uint(most)))
	}

	state := make([]int, len(piles))
	filled := 0.25 + rng.Float64()
	for i, size := range piles {
		if rng.Float64() < filled {
			state[i] = rng.IntN(min(size, most) + 1)
		}
	}

	i := rng.IntN(len(piles))
	if most == 1 {
		state[i] = rng.IntN(piles[i] + 1) // This makes an endgame.
	}
	return state
}
