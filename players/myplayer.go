package players

// MyPlayer is yours to rewrite: what [MyPlayer.Move] returns is what it plays.
// As it comes, it never lets a won position go, and sets traps in a lost one.
type MyPlayer struct {
	trapSetter // gives it p.rules and p.bestTry
}

// NewMyPlayer returns a MyPlayer.
func NewMyPlayer() *MyPlayer { return &MyPlayer{} }

// Name returns "MyPlayer".
func (*MyPlayer) Name() string { return "MyPlayer" }

// Move gets the size of each pile, such as [1 2 3]. It returns all the piles
// with one of them made smaller, such as [1 2 0].
func (p *MyPlayer) Move(state []int) []int {
	// If some move leaves the opponent a lost position, make it. The nim-sum finds it.
	move, canWin := p.rules.WinningMove(state)
	if !canWin {
		// Otherwise give the opponent the most ways to go wrong.
		move = p.bestTry(state)
	}
	return after(state, move)
}
