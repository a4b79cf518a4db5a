package judge

import (
	"context"
	"math"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

const (
	// A dead process costs a restart, which is much less than a move time.
	deathsPerTimeout = 20
	// mostAskedAgain is the largest check that asks a position again after a fault there.
	mostAskedAgain = 50_000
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
	unknownName       // crashed on a name or a module that is not there
)

func (m mark) right() bool { return m&(asked|faulted|mistaken) == asked }

// A pick is a move, kept small; the zero pick is a fault.
type pick struct{ pile, take int32 }

// A score counts the answers in one position, and those that were neither faults nor mistakes.
type score struct{ all, right uint16 }

// An exam asks each position once a round, and marks the answers.
type exam struct {
	Config
	positions *positions
	seat      *referee.Seat
	limits    referee.Limits

	marks  []mark
	picks  []pick // the first answer in each position
	scores []score
	state  []int // the position being asked

	ready    bool // the player is prepared
	opening  bool // each position starts a game of its own
	games    int  // how often it has been prepared
	answers  int
	varies   bool
	answered bool // it has given some answer
	strikes  referee.Strikes
	// strikeCost is what strikes have cost in lost and in won positions, counted in deaths.
	strikeCost [2]int
	stopped    bool

	fault   *Fault
	mistake *Mistake
}

func newExam(cfg Config, p *positions, seat *referee.Seat) *exam {
	return &exam{
		Config: cfg, positions: p, seat: seat, limits: referee.Limits{Move: cfg.MoveTime, Prepare: cfg.PrepareTime},
		scores: make([]score, p.len()),
		marks:  make([]mark, p.len()), picks: make([]pick, p.len()), state: make([]int, len(cfg.Piles)),
	}
}

// run plays each round as one game, with a seed of its own.
func (x *exam) run(ctx context.Context) error {
	var early []int
	for _, state := range askedFirst(x.Piles) {
		i, found := x.positions.find(state)
		if found && !slices.Contains(early, i) {
			early = append(early, i)
		}
	}
	for number := range x.rounds() {
		x.ready = false
		x.opening = number == x.Repeats
		if err := x.runRound(ctx, &round{number: number, size: x.positions.len(), early: early}); err != nil {
			return err
		}
		early = nil
	}
	x.opening = false
	if x.rounds() > 1 {
		return nil
	}
	// One round cannot show whether the player rolls dice, so the largest positions come again.
	return x.runRound(ctx, &round{number: 1, size: x.positions.len(), most: enoughRepeated})
}

func (x *exam) rounds() int {
	if x.Openings {
		return x.Repeats + 1
	}
	return x.Repeats
}

// A round steps through the positions. Every other one goes backwards, or a
// player that seeds its dice alike in each game would seem to roll none.
type round struct {
	number, size int
	early        []int // positions that come before all others
	most         int   // steps, unless it is 0
	steps        int
	position     int
}

// next moves on to the next position, and reports whether there is one.
func (r *round) next() bool {
	end := len(r.early) + r.size
	if r.most > 0 {
		end = min(end, r.most)
	}
	for r.steps < end {
		r.steps++
		if r.steps <= len(r.early) {
			r.position = r.early[r.steps-1]
			return true
		}
		r.position = r.steps - 1 - len(r.early)
		if r.number%2 == 1 {
			r.position = r.size - 1 - r.position
		}
		if !slices.Contains(r.early, r.position) {
			return true
		}
	}
	return false
}

func (x *exam) runRound(ctx context.Context, r *round) error {
	job := func(w *referee.Watch) *referee.Fault {
		for !x.stopped && r.next() {
			if x.OnProgress != nil && r.number < x.rounds() && (r.size < 10_000 || r.steps%256 == 0) {
				x.OnProgress(r.number*r.size+min(r.steps, r.size), x.rounds()*r.size)
			}
			x.positions.at(r.position, x.state)
			if x.worthAsking(r.position) {
				m, fault := x.ask(w)
				x.enter(r.position, m, fault)
			}
		}
		return nil
	}
	for {
		fault, err := referee.Guard(ctx, x.limits, job)
		if fault == nil {
			return err
		}
		x.enter(r.position, nim.Move{}, fault)
	}
}

func (x *exam) worthAsking(i int) bool {
	if x.marks[i]&struck != 0 || x.marks[i]&faulted != 0 && len(x.marks) > mostAskedAgain {
		return false
	}
	return x.strikeCost == [2]int{} || *x.costHere()/deathsPerTimeout < x.MaxTimeouts
}

// costHere returns what strikes have cost in positions like the current one. A
// player that hangs whenever it is lost so still shows how it plays when winning.
func (x *exam) costHere() *int {
	if x.Rules.MoverWins(x.state) {
		return &x.strikeCost[1]
	}
	return &x.strikeCost[0]
}

func (x *exam) ask(w *referee.Watch) (nim.Move, *referee.Fault) {
	start := x.Piles
	if x.opening {
		start = x.state
		x.ready = false
	}
	if !x.ready {
		x.games++
		fault := x.seat.Prepare(w, x.Rules, start, referee.Seed(x.Seed, x.games))
		if fault != nil {
			return nim.Move{}, fault
		}
		x.ready = true
	}
	return x.seat.Ask(w, x.Rules, x.state)
}

// enter marks the answer in position i, which is x.state.
func (x *exam) enter(i int, m nim.Move, fault *referee.Fault) {
	x.answers++
	x.countStrike(fault)
	p := pick{int32(m.Pile), int32(m.Take)}
	if x.marks[i]&asked == 0 {
		x.picks[i] = p
	}
	x.varies = x.varies || p != x.picks[i]
	var found mark
	if !x.marks[i].right() || p != x.picks[i] { // the same right answer again needs no marking
		found = x.mark(m, fault)
	}
	x.marks[i] |= asked | found
	s := &x.scores[i]
	if s.all < math.MaxUint16 {
		s.all++
		if found&(faulted|mistaken) == 0 {
			s.right++
		}
	}
}

// countStrike stops the exam for a player that is not going to answer.
func (x *exam) countStrike(fault *referee.Fault) {
	if fault != nil && !x.ready && !fault.Strike() {
		// It could not be prepared, which is as hopeless as a death.
		fault = &referee.Fault{Kind: referee.Crash, Died: true}
	}
	x.strikes.Add(fault)
	if x.strikes == 0 {
		x.answered = true
		if fault != nil && fault.Output != "" {
			x.ready = false // a new game, so that the next fault does not show this output too
		}
		return
	}
	x.ready = false // it is a new player or process that is asked next
	if fault.Kind == referee.Timeout {
		*x.costHere() += deathsPerTimeout
	} else {
		*x.costHere()++
	}
	most := max(referee.RetireAfter, x.MaxTimeouts)
	if !x.answered {
		most = x.MaxTimeouts/2 + x.MaxTimeouts%2
	}
	x.stopped = int(x.strikes) >= most
}

// mark judges one answer in x.state, and keeps it if it is the smallest of its kind.
func (x *exam) mark(m nim.Move, fault *referee.Fault) (found mark) {
	other := x.Rules
	other.Normal = !other.Normal
	if fault != nil {
		if x.fault == nil || compare(x.state, x.fault.State) < 0 {
			x.fault = newFault(x.state, fault)
		}
		found = faulted | symptoms(x.Rules, x.state, fault)
		if other.MoverWins(x.state) {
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
		found |= mistaken
		if x.mistake == nil || compare(x.state, x.mistake.State) < 0 {
			x.mistake = newMistake(x.Rules, x.state, m)
		}
	}
	return found
}
