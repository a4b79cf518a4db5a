// Package bots holds example bots, a file each. This one is perfect at misère Nim.
package bots

// Name is the name in reports.
func Name() string { return "Mine" }

// Move leaves a nim-sum of 0, but for the endgame.
func Move(state []int) []int {
	sum, big, largest := 0, 0, 0
	for pile, size := range state {
		sum ^= size
		if size > 1 {
			big++
		}
		if size > state[largest] {
			largest = pile
		}
	}
	if big == 1 { // leave an odd number of piles of 1
		state[largest] = sum ^ state[largest] ^ 1
		return state
	}
	for pile, size := range state {
		if size^sum < size {
			state[pile] ^= sum
			return state
		}
	}
	state[largest]--
	return state
}
