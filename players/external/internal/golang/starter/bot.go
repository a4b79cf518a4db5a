// Package bot is a Nim bot. It plays legally, but not well: that part is yours.
package bot

// MyBot is made once, and Move is called for each turn.
type MyBot struct {
	normal  bool
	maxTake int
}

// Name is the name in reports.
func (*MyBot) Name() string { return "MyBot" }

// SetRules is optional, and called before each game. Unless normal, the last
// stick loses. A maxTake of 0 is no limit, and -2 is half of a pile.
func (b *MyBot) SetRules(normal bool, maxTake int) { b.normal, b.maxTake = normal, maxTake }

// Move returns all the piles, with at least one stick gone from just one.
func (b *MyBot) Move(state []int) []int {
	for pile, size := range state {
		if size > 0 {
			state[pile]--
			break
		}
	}
	return state
}
