package players

// A Wrapper is a player that is built around another. The referee asks the
// wrapper for its name and its moves. For each other ability that the wrapper
// lacks, such as hearing the rules, it turns to the player inside.
//
// A struct that embeds a player needs no Unwrap: the referee finds that player itself,
// and always asks the struct for its moves through Move.
type Wrapper interface {
	Unwrap() NimPlayer
}

// A Failer can say why its last Move returned nothing. That keeps the reason,
// such as [ErrQuit], when a wrapper calls Move and not MoveContext.
type Failer interface {
	Err() error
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
