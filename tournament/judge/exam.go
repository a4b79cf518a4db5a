package judge

import (
	"context"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

const (
	// A dead process costs a restart, which is much less than a move time.
	deathsPerTimeout = 20
	// mostRefaulted is the largest check that asks a position again after a fault there.
	mostRefaulted = 50_000
)

// A mark is what the answers in one position showed.
type mark uint16

const (
	asked        mark = 1 << iota
	faulted           // an answer was a forfeit
	struck            // by a timeout or a death
	mistaken          // a legal answer let a won position go
	otherWrong        // an answer was wrong for the other ending
	overLimit         // took more than the limit
	fromEmpty         // took from an empty pile
	notAMove          // answered with a list that is no move, nor the state unchanged
	rowAndCount       // answered with what could be a row and a count
	droppedPiles      // answered with a legal state, less its empty piles
	noAnswer          // answered with nothing
	notAList          // answered with something that is no list of whole numbers
	reordered         // answered with a legal state in another order
)

// A pick is a move, kept small; the zero pick is a fault.
type pick struct{ pile, take int32 }

// An exam asks each position once a round, and marks the answers.
type exam struct {
	Config
	positions *positions
	seat      *referee.Seat
	limits    referee.Limits

	marks []mark
	picks []pick // the first answer in each position
	state []int  // the position being asked

	ready    bool // the player is prepared
	opening  bool // each position starts a game
	prepared int  // how often it has been
	varies   bool
	answered bool
	strikes  int    // in a row
	spent    [2]int // on strikes, in lost and in won positions
	stopped  bool

	fault   *Fault
	mistake *Mistake
}

func newExam(cfg Config, p *positions, seat *referee.Seat) *exam {
	return &exam{
		Config: cfg, positions: p, seat: seat, limits: referee.Limits{Move: cfg.MoveTime, Prepare: cfg.PrepareTime},
		marks: make([]mark, p.len()), picks: make([]pick, p.len()), state: make([]int, len(cfg.Piles)),
	}
}

// run plays each round as one game, with a seed of its own. Every other round
// goes backwards, or a player that seeds its dice alike in each game would seem
// to roll none.
func (x *exam) run(ctx context.Context) error {
	var first []int
	for _, state := range probes(x.Piles) {
		if i, ok := x.positions.find(state); ok && !slices.Contains(first, i) {
			first = append(first, i)
		}
	}
	n := x.positions.len()
	rounds := x.Repeats
	if x.Openings {
		rounds++
	}
	for round := range rounds {
		x.opening = round == x.Repeats
		if x.ready = false; round > 0 {
			first = nil
		}
		step, i := -len(first), 0
		job := func(w *referee.Watch) *referee.Fault {
			for ; step < n && !x.stopped; step++ {
				if i = step; round%2 == 1 {
					i = n - 1 - step
				}
				if step < 0 {
					i = first[step+len(first)]
				} else if slices.Contains(first, i) {
					continue
				}
				if x.OnProgress != nil && step >= 0 && (n < 10_000 || step%256 == 0) {
					x.OnProgress(round*n+step, rounds*n)
				}
				if x.positions.at(i, x.state); x.worthAsking(i) {
					m, fault := x.ask(w)
					x.enter(i, m, fault)
				}
			}
			return nil
		}
		for ; step < n && !x.stopped; step++ {
			fault, err := referee.Guard(ctx, x.limits, job)
			if err != nil {
				return err
			}
			if fault != nil {
				x.enter(i, nim.Move{}, fault)
			}
		}
	}
	return nil
}

func (x *exam) worthAsking(i int) bool {
	if x.marks[i]&struck != 0 || x.marks[i]&faulted != 0 && len(x.marks) > mostRefaulted {
		return false
	}
	return x.spent == [2]int{} || *x.budget()/deathsPerTimeout < x.MaxTimeouts
}

// budget returns what strikes have cost in positions like the current one. A
// player that hangs whenever it is lost so still shows how it plays when winning.
func (x *exam) budget() *int {
	if x.Rules.MoverWins(x.state) {
		return &x.spent[1]
	}
	return &x.spent[0]
}

func (x *exam) ask(w *referee.Watch) (nim.Move, *referee.Fault) {
	if !x.ready || x.opening {
		start := x.Piles
		if x.opening {
			start = x.state
		}
		x.ready = false
		x.prepared++
		if fault := x.seat.Prepare(w, x.Rules, start, referee.Seed(x.Seed, x.prepared)); fault != nil {
			return nim.Move{}, fault
		}
		x.ready = true
	}
	return x.seat.Ask(w, x.Rules, x.state)
}

// enter marks the answer in position i, which is x.state.
func (x *exam) enter(i int, m nim.Move, fault *referee.Fault) {
	x.follow(fault)
	p := pick{int32(m.Pile), int32(m.Take)}
	switch {
	case x.marks[i]&asked == 0:
		x.picks[i] = p
	case p != x.picks[i]:
		x.varies = true
	case fault == nil:
		return // marked already
	}
	x.marks[i] |= asked | x.mark(m, fault)
}

// follow stops the exam for a player that is not going to answer.
func (x *exam) follow(fault *referee.Fault) {
	if fault == nil || !fault.Strike() && x.ready {
		x.answered, x.strikes = true, 0
		if fault != nil && fault.Output != "" {
			x.ready = false // a new game, so that the next fault does not show this output too
		}
		return
	}
	x.ready = false // it is a new player or process that is asked next
	if *x.budget()++; fault.Kind == referee.Timeout {
		*x.budget() += deathsPerTimeout - 1
	}
	x.strikes++
	x.stopped = x.strikes >= max(referee.RetireAfter, x.MaxTimeouts) || !x.answered && x.strikes >= x.MaxTimeouts/2+x.MaxTimeouts%2
}

// mark judges one answer in x.state, and keeps it if it is the smallest of its kind.
func (x *exam) mark(m nim.Move, fault *referee.Fault) (found mark) {
	other := x.Rules
	other.Normal = !other.Normal
	if fault != nil {
		if x.fault == nil || compare(x.state, x.fault.State) < 0 {
			x.fault = newFault(x.state, fault)
		}
		if found = faulted | symptoms(x.Rules, x.state, fault); other.MoverWins(x.state) {
			found |= otherWrong
		}
		return found
	}
	x.state[m.Pile] -= m.Take
	opponentWins, otherOpponentWins := x.Rules.MoverWins(x.state), other.MoverWins(x.state)
	x.state[m.Pile] += m.Take
	if otherOpponentWins && other.MoverWins(x.state) {
		found |= otherWrong
	}
	if opponentWins && x.Rules.MoverWins(x.state) {
		if found |= mistaken; x.mistake == nil || compare(x.state, x.mistake.State) < 0 {
			x.mistake = newMistake(x.Rules, x.state, m)
		}
	}
	return found
}
