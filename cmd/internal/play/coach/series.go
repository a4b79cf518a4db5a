package coach

import "slices"

// A Series is one game after another between the same players. It must be closed.
type Series struct {
	earlier Score
	current *Game
}

// A Score sums up the finished games.
type Score struct {
	Winners []string // of each game
	Rounds  []int
}

// Wins returns how many games the player of that name has won.
func (s Score) Wins(name string) (wins int) {
	for _, winner := range s.Winners {
		if winner == name {
			wins++
		}
	}
	return wins
}

// Next ends the current game, which counts only if it is over, and returns a new one.
func (s *Series) Next(cfg Config) *Game {
	s.earlier = s.Score()
	s.Close()
	cfg.Seed += uint64(len(s.earlier.Rounds))
	s.current = newGame(cfg)
	return s.current
}

// Score includes the current game while it is over, so an undo takes its result back.
func (s *Series) Score() Score {
	if s.current == nil || !s.current.Over() {
		return s.earlier
	}
	game := s.current.record
	return Score{
		Winners: append(slices.Clip(s.earlier.Winners), game.Players[game.Winner]),
		Rounds:  append(slices.Clip(s.earlier.Rounds), len(game.Moves)),
	}
}

// Close ends the current game's computer.
func (s *Series) Close() {
	if s.current != nil {
		s.current.close()
	}
}
