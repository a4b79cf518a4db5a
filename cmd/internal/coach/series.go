package coach

import (
	"fmt"
	"io"
	"slices"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// A Series is one game after another between two sides. Its computer stays
// from game to game, so a learner remembers. It must be closed.
type Series struct {
	earlier  Score
	current  *Game
	computer computer
}

// A Score sums up the finished games.
type Score struct {
	Wins   [2]int // by [Config.Side]
	Rounds []int  // the number of moves in each game
}

// Next ends the current game, which counts only if it is over, and returns a new one.
// The computer is replaced only if it has another ID.
func (s *Series) Next(cfg Config) *Game {
	s.earlier = s.Score()
	if s.current != nil {
		s.current.stopReferee()
	}

	if cfg.Computer.ID != s.computer.entrant.ID {
		s.computer.close()
	}
	s.computer.entrant = cfg.Computer
	s.computer.warn = cfg.Warn

	cfg.Seed += uint64(len(s.earlier.Rounds))
	record := tournament.Game{Players: cfg.Names, Start: cfg.Start, Winner: tournament.Nobody}
	s.current = &Game{Config: cfg, record: record, computer: &s.computer}
	return s.current
}

// Score includes the current game while it is over, so an undo takes its result back.
func (s *Series) Score() Score {
	score := s.earlier
	if s.current != nil && s.current.Over() {
		game := s.current.record
		score.Wins[s.current.Side(game.Winner)]++
		score.Rounds = append(slices.Clip(score.Rounds), len(game.Moves))
	}
	return score
}

// SwapSides gives each side the other's wins in the earlier games. It is for two people who change places.
func (s *Series) SwapSides() { slices.Reverse(s.earlier.Wins[:]) }

// Close ends the current game and the computer.
func (s *Series) Close() {
	if s.current != nil {
		s.current.stopReferee()
	}
	s.computer.close()
}

// A computer is a player that is made when it is first needed.
type computer struct {
	entrant tournament.Entrant
	warn    func(error)
	player  players.NimPlayer
}

// get returns the player, or nil if two people play.
func (c *computer) get() players.NimPlayer {
	if c.player == nil && c.entrant.New != nil {
		c.player = c.entrant.New()
	}
	return c.player
}

// abandon forgets a player that may still be moving. Its process ends with the command.
func (c *computer) abandon() { c.player = nil }

func (c *computer) close() {
	closer, ok := c.player.(io.Closer)
	c.player = nil
	if !ok {
		return
	}
	if err := closer.Close(); err != nil {
		c.warn(fmt.Errorf("%s failed while shutting down: %w", c.entrant.Name, err))
	}
}
