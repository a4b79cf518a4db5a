package players

// Func returns a player with that name, whose Move calls move.
func Func(name string, move func(state []int) []int) NimPlayer {
	return &funcPlayer{name, move}
}

type funcPlayer struct {
	name string
	move func(state []int) []int
}

func (p *funcPlayer) Name() string           { return p.name }
func (p *funcPlayer) Move(state []int) []int { return p.move(state) }
