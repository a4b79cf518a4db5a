package runner

import (
	"cmp"
	"runtime"
	"slices"
)

const (
	defaultMaxLive = 64
	maxWorkers     = 1024
)

// A share says how the work and the live players are divided.
type share struct {
	workers int
	maxLive int  // how many restartable players each worker may keep alive
	crowded bool // whether that is fewer than there are

	// restartable says, by player, whether a worker may close it to make room, and make it again later.
	restartable []bool
	hasPerson   bool
}

// share gives a player that learns all of its games in one instance,
// unless the user has chosen the number of workers or of live players.
func (p *Plan) share() share {
	s := share{
		workers:     min(cmp.Or(p.Workers, runtime.GOMAXPROCS(0)), p.Schedule.Total(), maxWorkers),
		restartable: make([]bool, len(p.Players)),
		hasPerson:   slices.ContainsFunc(p.Players, func(player Player) bool { return player.Person }),
	}

	restartable := 0
	for i, player := range p.Players {
		keepsMemory := player.Learns && p.Workers == 0
		if keepsMemory || player.Person || player.Loan != nil {
			s.workers = 1
		}

		staysOpen := player.Loan != nil || keepsMemory && p.MaxLive == 0
		if player.Closer && !staysOpen {
			s.restartable[i] = true
			restartable++
		}
	}

	// With room for two guests, the least recently used player is never a host.
	limit := cmp.Or(p.MaxLive, defaultMaxLive)
	s.maxLive = max(1, min(restartable, p.Hosts+2, limit))
	s.crowded = restartable > s.maxLive
	if restartable > 0 {
		s.workers = min(s.workers, limit/s.maxLive)
	}
	return s
}
