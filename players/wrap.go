package players

// A Wrapper is a player that is built around another. The referee asks the
// wrapper for its name and its moves. For each optional method that the wrapper
// lacks, such as Prepare, the referee turns to the player inside.
//
// A struct that embeds a player needs no Unwrap, because the referee finds that player itself.
type Wrapper interface {
	Unwrap() NimPlayer
}

// Renamed is a player under another name. The referee uses all its abilities.
type Renamed struct {
	Player NimPlayer
	As     string
}

// Name returns r.As.
func (r Renamed) Name() string { return r.As }

// Move implements [NimPlayer].
func (r Renamed) Move(state []int) []int { return r.Player.Move(state) }

// Unwrap implements [Wrapper].
func (r Renamed) Unwrap() NimPlayer { return r.Player }
