package judge

import (
	"errors"
	"math"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// A mark is what the answers in one position showed.
type mark uint16

const (
	asked        mark = 1 << iota
	faulted           // an answer was a forfeit
	struck            // that forfeit was a timeout or a death
	mistaken          // a legal answer let a won position go
	otherWrong        // an answer was wrong for the other ending
	overLimit         // an answer took more than the limit
	notAllowed        // an answer took a number that the rules do not list
	fromEmpty         // an answer took from an empty pile
	notAMove          // an answer was a list that is neither a move nor the state unchanged
	rowAndCount       // an answer could be a row and a count
	droppedPiles      // an answer was a legal state without its empty piles
	noAnswer          // an answer was nothing
	notAList          // an answer was not a list of whole numbers
	reordered         // an answer was a legal state in another order
	unknownName       // the player crashed on a name or a module that is not there
)

// right reports whether the position was asked, and every answer there was right.
func (m mark) right() bool { return m&(asked|faulted|mistaken) == asked }

// An answer is a move or a fault.
type answer struct {
	move  nim.Move
	fault *referee.Forfeit
}

// A pick is an answer, kept small. Its take is negated if only the rules in force
// forbid it, and is 0 for any other fault.
type pick struct{ pile, take int32 }

func (a answer) pick(state []int) pick {
	if a.fault == nil {
		return pick{int32(a.move.Pile), int32(a.move.Take)}
	}
	if errors.Is(referee.Cause(a.fault), nim.ErrOverLimit) || errors.Is(referee.Cause(a.fault), nim.ErrNotAllowed) {
		m, _ := nim.Rules{}.Check(state, a.fault.Answer)
		return pick{int32(m.Pile), -int32(m.Take)}
	}
	return pick{}
}

// A score counts the answers in one position, and those that were neither faults nor mistakes.
type score struct{ all, right uint16 }

func (s score) shareWrong() float64 { return 1 - float64(s.right)/float64(s.all) }

// A table holds a player's answers, by position.
type table struct {
	rules  nim.Rules
	marks  []mark
	picks  []pick // the first answer in each position
	scores []score

	answers  int
	faults   int
	mistakes int
	varies   bool // whether some position has had two different answers
	fault    *tournament.Forfeit
	symptoms mark // the marks of that fault
	mistake  *Mistake
}

func newTable(rules nim.Rules, size int) *table {
	return &table{rules: rules, marks: make([]mark, size), picks: make([]pick, size), scores: make([]score, size)}
}

// unlisted is the number of a position that a sample lacks.
const unlisted = -1

// add enters an answer in state, which is position i.
func (t *table) add(i int, state []int, a answer) {
	t.answers++
	if a.fault != nil {
		t.faults++
	}

	if i == unlisted {
		t.judge(state, a)
		return
	}

	p := a.pick(state)
	if t.marks[i]&asked == 0 {
		t.picks[i] = p
	}

	t.varies = t.varies || p != t.picks[i]
	var found mark
	if !t.marks[i].right() || p != t.picks[i] { // The same right answer again needs no marking.
		found = t.judge(state, a)
	}

	t.marks[i] |= asked | found
	if found&mistaken != 0 {
		t.mistakes++
	}

	s := &t.scores[i]
	if s.all < math.MaxUint16 {
		s.all++
		if found&(faulted|mistaken) == 0 {
			s.right++
		}
	}
}

// judge marks one answer, and keeps it if it is the smallest of its kind.
func (t *table) judge(state []int, a answer) (found mark) {
	other := t.rules
	other.Normal = !other.Normal
	if a.fault != nil {
		found = faulted | symptoms(t.rules, state, a.fault)
		if t.fault == nil || compare(state, t.fault.State) < 0 {
			t.fault, t.symptoms = newFault(state, a.fault), found
		}
		if other.MoverWins(state) {
			found |= otherWrong
		}
		return found
	}

	state[a.move.Pile] -= a.move.Take
	opponentWins, otherOpponentWins := t.rules.MoverWins(state), other.MoverWins(state)
	state[a.move.Pile] += a.move.Take
	if otherOpponentWins && other.MoverWins(state) {
		found |= otherWrong
	}

	if opponentWins && t.rules.MoverWins(state) {
		found |= mistaken
		if t.mistake == nil || compare(state, t.mistake.State) < 0 {
			t.mistake = newMistake(t.rules, state, a.move)
		}
	}
	return found
}
