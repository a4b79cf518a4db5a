package judge

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

const (
	// A dead process costs a restart, which is much less than a move time.
	deathsPerTimeout = 20
	// maxAskedAgain is the largest check that asks a position again after a fault there.
	maxAskedAgain = 50_000
)

// An exam gets answers from one player, in real games and by asking positions out of order.
type exam struct {
	Config
	positions *positions
	seat      *referee.Seat
	limits    referee.Limits

	*table        // the answers that count: all of them, or else only the real ones
	real   *table // the answers in real games
	state  []int  // the position being answered

	// surveys has every answer that the player gave, those that no longer count too.
	// weighOutsideFaults works out the two fields below from it.
	surveys          []*table
	rareFault        *tournament.Forfeit
	outOfOrderFaults int

	games, forfeits int                 // how many real games were played, and forfeited
	failsFromPiles  bool                // whether the player forfeited a game that began at the full piles
	spareMoves      atomic.Int64        // how many moves its opponents have left; see opponent
	betweenGames    *tournament.Forfeit // the first failure to get ready for a game
	dependsOn       Dependence
	closeWarning    string

	seed      uint64 // the seed of the player's latest game
	ready     bool   // whether the player is prepared for being asked
	used      bool   // whether the player has been prepared before
	remaining int    // how many more questions the rounds have
	trace     trace

	// A strike is a timeout or the death of the player's process. Each costs time, so too many stop the exam.
	strikes    referee.Strikes
	strikeCost [2]int // what strikes have cost in lost and in won positions, counted in deaths
	answered   bool   // whether the player has ever answered without a strike
	silent     bool   // whether it has had enough strikes in a row to be retired from a match
	stopped    bool
}

func newExam(cfg Config, p *positions, seat *referee.Seat) *exam {
	x := &exam{
		Config: cfg, positions: p, seat: seat, limits: cfg.limits(),
		table: newTable(cfg.Rules, p.len()), real: newTable(cfg.Rules, p.len()), state: make([]int, len(cfg.Piles)),
		seed: cfg.Seed,
	}
	x.surveys = []*table{x.table}
	x.remaining = x.rounds() * p.len()
	return x
}

// run gets all the answers that the report needs, except those of an estimate against Random.
func (x *exam) run(ctx context.Context) error {
	err := x.survey(ctx)
	x.trace.ended = true
	if err == nil && !x.positions.exhaustive() {
		err = x.shrink(ctx)
	}

	// Find out whether the failures also come in real games, and why any answers vary.
	confirmed := false
	if err == nil {
		confirmed, err = x.confirm(ctx)
	}
	if err == nil && x.varies {
		x.dependsOn, err = x.findDependence(ctx)
	}

	// If real games disagree with the other answers, only real games count.
	// This is decided even after an error, because a partial report needs it too.
	unconfirmed := !confirmed && len(x.unconfirmed()) > 0
	gamesDisagree := x.varies && (unconfirmed || x.gamesDiffer())
	if x.dependsOn == History || gamesDisagree {
		x.table = x.real
	}

	if err == nil && x.onlyGames() {
		return x.playFromEach(ctx)
	}
	return err
}

// survey plays the real games, while the player is as it would be in a match, and then asks every position.
func (x *exam) survey(ctx context.Context) error {
	if err := x.playFirstGames(ctx); err != nil {
		return err
	}
	return x.askRounds(ctx)
}

// renewPlayer closes the player, so that the next game has a new one.
func (x *exam) renewPlayer() {
	warning := x.seat.Close()
	if x.betweenGames == nil { // Otherwise the warning most likely repeats that fault.
		x.closeWarning = cmp.Or(x.closeWarning, warning)
	}
	x.ready = false
	x.used = false
}

// nextSeed returns the player's seed for a new game.
func (x *exam) nextSeed() uint64 {
	x.used = true
	x.seed = referee.Seed(x.seed, 0)
	return x.seed
}

// enter counts an answer in x.state, which is position i.
func (x *exam) enter(i int, a answer) {
	x.add(i, x.state, a)
	x.countStrike(a.fault)
	x.stopped = x.trace.add(a.pick(x.state)) || x.stopped
	if x.OnProgress != nil && (x.answers < 50_000 || x.answers%256 == 0) {
		x.OnProgress(x.answers, x.answers+x.remaining)
	}
}

// enterBetweenGames counts a failure to get ready for a real game.
func (x *exam) enterBetweenGames(fault *referee.Forfeit) {
	x.betweenGames = cmp.Or(x.betweenGames, newFault(x.Piles, fault))
	x.announce(x.Piles, fault)
}

// announce calls OnFault, but only once.
func (x *exam) announce(state []int, fault *referee.Forfeit) {
	if x.OnFault != nil {
		x.OnFault(newFault(state, fault))
		x.OnFault = nil
	}
}

// countStrike follows the player's run of timeouts and deaths. The fault is nil after a legal move.
func (x *exam) countStrike(fault *referee.Forfeit) {
	if referee.IsStrike(fault) {
		x.chargeRestart(fault)
		return
	}
	x.strikes = 0
	x.answered = true
}

// chargeRestart charges x.state for a fault that needs a new player, and stops the exam if no player ever answers.
func (x *exam) chargeRestart(fault *referee.Forfeit) {
	x.strikes++
	if fault.Kind == referee.Timeout {
		x.announce(x.state, fault) // The user is told even outside a game, since more timeouts will take a while.
		*x.costHere() += deathsPerTimeout
	} else {
		*x.costHere()++
	}

	x.silent = x.silent || x.strikes >= referee.RetireAfter
	if !x.answered && 2*int(x.strikes) >= x.MaxTimeouts {
		x.stopped = true
	}
}

// costHere returns what strikes have cost in positions like the current one. So
// a player that hangs or dies whenever it is lost still shows how it plays when winning.
func (x *exam) costHere() *int {
	if x.Rules.MoverWins(x.state) {
		return &x.strikeCost[1]
	}
	return &x.strikeCost[0]
}

// cost returns the time that all strikes have cost. Its unit is one death of the player's process,
// so a timeout counts as deathsPerTimeout.
func (x *exam) cost() int { return x.strikeCost[0] + x.strikeCost[1] }

// worthAsking reports whether to ask position i, which is x.state.
func (x *exam) worthAsking(i int) bool {
	faultedInLargeCheck := x.marks[i]&faulted != 0 && len(x.marks) > maxAskedAgain
	if x.marks[i]&struck != 0 || faultedInLargeCheck {
		return false
	}
	return x.cost() == 0 || *x.costHere()/deathsPerTimeout < x.MaxTimeouts
}
