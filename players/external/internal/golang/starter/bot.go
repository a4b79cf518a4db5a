// Package bot is a Nim bot. It plays legally, but not well: that part is yours.
package bot

// MyBot is made once, and Move is called for each turn.
type MyBot struct {
	normal  bool
	maxTake int
	least   int
}

// Name is the name in reports.
func (*MyBot) Name() string { return "MyBot" }

// SetRules is optional, and called before each game. Unless normal, the last
// stick loses. A maxTake of 0 is no limit, and -2 is half of a pile.
func (b *MyBot) SetRules(normal bool, maxTake int) { b.normal, b.maxTake = normal, maxTake }

// SetTakes is optional, and called if a move must take one of these numbers, smallest first.
func (b *MyBot) SetTakes(takes []int) { b.least = takes[0] }

// Move returns all the piles, with sticks gone from just one.
func (b *MyBot) Move(state []int) []int {
	take := 1
	if b.least > 0 {
		take = b.least
	}
	for pile, size := range state {
		if size >= take {
			state[pile] -= take
			break
		}
	}
	return state
}
