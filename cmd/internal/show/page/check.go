package page

import (
	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/judge"
)

// A board is a drawing of a state, with the sticks of one move marked.
type board struct {
	Caption string
	Rows    []row
	Hidden  int // rows not drawn
}

type row struct {
	Number, Size, Taken int
	Drawn               bool
}

// Kept is how many sticks the move leaves.
func (r row) Kept() int { return r.Size - r.Taken }

func drawBoard(caption string, state []int, m nim.Move) board {
	b := board{Caption: caption}
	for pile, size := range state {
		if len(state) > mostRows && pile != m.Pile && (size == 0 || len(b.Rows) >= mostRows) {
			b.Hidden++
			continue
		}
		r := row{Number: pile + 1, Size: size, Drawn: size <= nim.MaxDrawn}
		if pile == m.Pile {
			r.Taken = m.Take
		}
		b.Rows = append(b.Rows, r)
	}
	return b
}

type checkBody struct {
	*judge.Report
	Sheet         string // the score, if there is a course
	Problem       string // why there is no Report
	FaultBoard    board
	MistakeBoards []board
}

// Check returns the page for one player's check. The report is nil if it did not get to play.
func Check(row grade.Row, r *judge.Report, command string, scored bool) Page {
	body := checkBody{Report: r}
	if scored {
		body.Sheet = row.ScoreSheet()
	}
	if r == nil {
		body.Problem = row.Details
		return Page{Title: "Check of " + row.Name, Verdict: "It did not get to play.", Command: command, Body: body,
			kind: "check"}
	}
	verdict := "Flawless: every move was legal, and no win was let go."
	if r.OutOfTime {
		verdict = "It is so slow that time ran out. Until then it made no mistake."
	}
	m := r.FirstMistake
	if m != nil {
		verdict = "Every move was legal, but it lets won games go."
		played, _ := r.Rules.Check(m.State, m.Played)
		best, _ := explain.Best(r.Rules, m.State)
		body.MistakeBoards = []board{
			drawBoard("It played: "+explain.Move(m.State, played), m.State, played),
			drawBoard("What wins: "+explain.Move(m.State, best), m.State, best),
		}
	}
	f := r.FirstFault
	if f != nil {
		verdict = "It would forfeit in " + prose.Number(r.Positions-r.Legal) + " of the " +
			prose.Count(r.Positions, "position") + " asked."
		body.FaultBoard = drawBoard("The position "+prose.Piles(f.State), f.State, nim.Move{})
	}
	scope := prose.Count(r.Positions, "position") + " within " + prose.Piles(r.Piles) + ", " +
		prose.Count(r.Repeats, "time") + " each"
	if r.Sampled {
		scope = "a sample of " + scope
	}
	return Page{"Check of " + r.Name, verdict, r.Rules, scope, r.Seed, command, body, "check", nil}
}
