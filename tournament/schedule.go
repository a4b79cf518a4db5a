package tournament

// residents is how many players stay at the table in a round robin while the
// others visit in turn. A worker so needs few players alive, and starts each
// about once for every twelve of its pairings. The order of games is part of
// the record format, so this is no tuning knob.
const residents = 12

// A schedule numbers an event's games from 0, pairing by pairing.
type schedule struct {
	pairings [][2]int // players' indexes; the first moves first in even games
	games    int      // per pairing
}

func newSchedule(format Format, players, games int) schedule {
	s := schedule{games: games}
	hosts := players
	if format == Gauntlet {
		hosts = 1
	}
	for block := 0; block < hosts; block += residents {
		for visitor := block + 1; visitor < players; visitor++ {
			for host := block; host < min(block+residents, hosts, visitor); host++ {
				s.pairings = append(s.pairings, [2]int{host, visitor})
			}
		}
	}
	return s
}

func (s schedule) total() int { return len(s.pairings) * s.games }

// pairingEnd returns the number of the first game after the pairing of game i.
func (s schedule) pairingEnd(i int) int { return (i/s.games + 1) * s.games }

// visitEnd returns the number of the first game after i with another visitor.
func (s schedule) visitEnd(i int) int {
	p := i / s.games
	for visitor := s.pairings[p][1]; p < len(s.pairings) && s.pairings[p][1] == visitor; {
		p++
	}
	return p * s.games
}

// A slot is a place in the schedule.
type slot struct {
	pairing int
	game    int // within the pairing
}

func (s schedule) slot(i int) slot { return slot{i / s.games, i % s.games} }

// seated returns the players' indexes by seat.
func (s schedule) seated(at slot) [2]int {
	p := s.pairings[at.pairing]
	return [2]int{p[at.game&1], p[1-at.game&1]}
}
