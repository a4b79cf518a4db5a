// Package schedule says who plays each game of an event, and from which start.
// Records are checked against it, so all that it decides is part of their format.
package schedule

// GroupSize is how many players of a round robin are hosts at a time. Each later
// player is their guest in turn, and plays them all. So a worker needs only
// the hosts and one guest alive, and seldom starts a player anew.
const GroupSize = 12

// A Schedule numbers an event's games from 0, pairing by pairing.
type Schedule struct {
	pairings [][2]int16 // host and guest; the host moves first in even games
	games    int
}

// New returns the schedule in which each of the first hosts players meets all the others.
func New(players, hosts, games int) *Schedule {
	s := &Schedule{games: games}
	for group := 0; group < hosts; group += GroupSize {
		for guest := group + 1; guest < players; guest++ {
			for host := group; host < min(group+GroupSize, hosts, guest); host++ {
				s.pairings = append(s.pairings, [2]int16{int16(host), int16(guest)})
			}
		}
	}
	return s
}

// Pairings returns how many pairings there are.
func (s *Schedule) Pairings() int { return len(s.pairings) }

// Games returns how many games each pairing has.
func (s *Schedule) Games() int { return s.games }

// Total returns how many games there are in all.
func (s *Schedule) Total() int { return len(s.pairings) * s.games }

// Pairing returns the indexes of a pairing's players, by side.
func (s *Schedule) Pairing(i int) [2]int { return [2]int{int(s.pairings[i][0]), int(s.pairings[i][1])} }

// PairingEnd returns the number of the first game after the pairing that game is in.
func (s *Schedule) PairingEnd(game int) int { return (game/s.games + 1) * s.games }

// GuestEnd returns the number of the first game after this one that has another guest.
func (s *Schedule) GuestEnd(game int) int {
	pairing := game / s.games
	guest := s.pairings[pairing][1]
	for pairing < len(s.pairings) && s.pairings[pairing][1] == guest {
		pairing++
	}
	return pairing * s.games
}

// A Slot is a place in the schedule.
type Slot struct {
	Pairing int
	Game    int // within the pairing
}

// Slot returns the place of a game.
func (s *Schedule) Slot(game int) Slot { return Slot{game / s.games, game % s.games} }

// Seated returns the indexes of a game's players, by seat.
func (s *Schedule) Seated(at Slot) [2]int {
	sides := s.Pairing(at.Pairing)
	return [2]int{sides[at.Game&1], sides[1-at.Game&1]}
}
