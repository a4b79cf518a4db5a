package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// A Format says who plays whom.
type Format string

// These are the formats.
const (
	HeadToHead Format = "match"       // two players
	RoundRobin Format = "round-robin" // each against each
	Gauntlet   Format = "gauntlet"    // the first against each of the rest
)

// Starts says where games begin. Games come in pairs, with the same start and
// the seats swapped, and every pairing gets the same starts.
type Starts string

// These are the ways to choose starts. RandomStarts and AllStarts leave out positions in
// which every line of play has the same winner.
const (
	FixedStarts  Starts = "fixed"  // the piles
	RandomStarts Starts = "random" // positions within the piles
	AllStarts    Starts = "all"    // each position within the piles once, in place of Games
	ListedStarts Starts = "listed" // Config.Positions, in turn
)

// A Config sets up a match or a tournament. Each zero field has a default.
type Config struct {
	Rules nim.Rules
	Piles []int // default 1 2 3 4 5

	// Starts is by default listed if there are Positions, and otherwise fixed in a match and random in a tournament.
	Starts    Starts
	Positions [][]int // see [ReadStarts]

	// Games is the number for each pairing: by default 1,000 in a match and 100 in a tournament.
	// A tournament rounds an odd number up, so that both players move first equally often.
	Games int
	SPRT  *SPRT // ends a match as soon as the evidence is enough

	// The same Seed gives the same games. [Run] and [Match] draw a seed in place of 0, unless ZeroSeed is set.
	// [New] always takes the seed as it is.
	Seed     uint64
	ZeroSeed bool

	MoveTime    time.Duration // default 1s; negative for no limit
	PrepareTime time.Duration // to make a player, or prepare it for a game; default 30s; negative for no limit

	// OnGame, if set, is called with each finished game, as [Event.OnGame] describes.
	OnGame func(Game) error

	// Workers is how many games run at once. Each worker makes its own players. The default is one
	// worker for each core, but one in all if a player is a [players.Listener] or an io.Closer:
	// such a player may learn, so one instance of it plays all its games. [Run] always has one worker.
	Workers int

	// MaxLive caps how many players that are an io.Closer, as other programs are, are open at once.
	// It may reduce Workers. The default is 64, and does not count players that learn.
	MaxLive int
}

// An SPRT is a sequential test of how much stronger the first player is than
// the second, in logistic Elo: Elo0 or Elo1. It errs 5% of the time either way.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
}

// An Entrant is a player in an event.
type Entrant struct {
	// New makes the player: once to learn its name, then for each worker, and
	// again after a timeout. It may be called from several goroutines at once.
	// The event closes each player that is an io.Closer. Returning one player
	// twice is an error wherever it would be unsafe, unless that has no state.
	New  func() players.NimPlayer
	Name string // default: the player's own
	ID   string // optional: options or a hash of its code, so that a record notices a change

	loan *referee.Loan // the caller's own player, which Run gives in place of New
}

// Enter returns an Entrant for a constructor of any player type.
func Enter[P players.NimPlayer](construct func() P) Entrant {
	return Entrant{New: func() players.NimPlayer { return construct() }}
}

// A Setup is all that defines an event.
type Setup struct {
	Config
	Format   Format // default: HeadToHead for two players, else RoundRobin
	Players  []Entrant
	Warnings []Warning // warnings to carry into the result
	// ID is optional: a hash of what all the players share, such as a course's
	// code, so that a record notices a change.
	ID      string
	Command string // optional: the command that repeats the run

	// KeepOddGames leaves an odd number of Games as it is, for the record of a tournament that was played so.
	KeepOddGames bool
}

const (
	maxPlayers = 2000
	maxElo     = 2000
)

func defaultPiles() []int { return []int{1, 2, 3, 4, 5} }

// clone returns a copy that shares no memory with s.
func (s Setup) clone() Setup {
	s.Piles, s.Players, s.Warnings = slices.Clone(s.Piles), slices.Clone(s.Players), slices.Clone(s.Warnings)
	s.Positions = slices.Clone(s.Positions)
	for i, p := range s.Positions {
		s.Positions[i] = slices.Clone(p)
	}
	if s.SPRT != nil {
		s.SPRT = new(*s.SPRT)
	}
	return s
}

func (s *Setup) fillDefaults() {
	if s.Format == "" && len(s.Players) == 2 {
		s.Format = HeadToHead
	}

	s.Format = cmp.Or(s.Format, RoundRobin)
	starts, games := RandomStarts, 100
	if s.Format == HeadToHead {
		starts, games = FixedStarts, 1000
	}
	if len(s.Positions) > 0 {
		starts = ListedStarts
	}
	if s.Piles == nil {
		s.Piles = defaultPiles()
	}
	s.Starts, s.Games = cmp.Or(s.Starts, starts), cmp.Or(s.Games, games)
	s.MoveTime = cmp.Or(s.MoveTime, referee.DefaultMoveTime)
}

func (s *Setup) validate() error {
	switch n := len(s.Players); {
	case s.Format != HeadToHead && s.Format != RoundRobin && s.Format != Gauntlet:
		return fmt.Errorf("unknown format %q", s.Format)
	case s.Format == HeadToHead && n != 2:
		return fmt.Errorf("a match needs 2 players, not %d", n)
	case n < 2 || n > maxPlayers:
		return fmt.Errorf("a tournament needs 2 to %d players, not %d", maxPlayers, n)
	case s.Games < 0:
		return fmt.Errorf("cannot play %d games: give 1 or more", s.Games)
	case s.Games > math.MaxInt/(n*n):
		return fmt.Errorf("cannot play %d games: give 1 to %d", s.Games, math.MaxInt/(n*n))
	case s.Workers < 0:
		return fmt.Errorf("cannot use %d workers: give 1 or more", s.Workers)
	case s.MaxLive < 0 || s.MaxLive == 1:
		return fmt.Errorf("cannot play with %d live players: a game needs 2", s.MaxLive)
	case (s.Starts == ListedStarts) != (len(s.Positions) > 0):
		return errors.New("listed starts and Positions go together: give both or neither")
	case s.SPRT != nil && s.Format != HeadToHead:
		return errors.New("an SPRT needs a match of two players")
	}

	if t := s.SPRT; t != nil {
		ordered := -maxElo <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= maxElo
		if !ordered {
			return fmt.Errorf("bad SPRT bounds: the first must be below the second, and both within %d Elo of 0, "+
				"such as 0,20", maxElo)
		}
	}

	if len(s.Positions) == 0 {
		return s.Rules.ValidateStart(s.Piles)
	}
	if err := errors.Join(s.Rules.Validate(), nim.ValidatePiles(s.Piles)); err != nil {
		return err
	}

	for i, p := range s.Positions {
		if err := s.Rules.ValidateStart(p); err != nil {
			return fmt.Errorf("start %d: %w", i+1, err)
		}
	}
	return nil
}

// hosts returns how many of the players meet all the others.
func (s *Setup) hosts() int {
	if s.Format == Gauntlet {
		return 1
	}
	return len(s.Players)
}

func (c *Config) limits() referee.Limits {
	return referee.Limits{Move: c.MoveTime, Prepare: c.PrepareTime}
}
