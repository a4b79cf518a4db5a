package report

import (
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/judge"
)

// A board is a drawing of a state, with the sticks of one move marked.
type board struct {
	Caption string
	Rows    []row
	Hidden  int // the number of rows that are not drawn
}

type row struct {
	Number, Size, Taken int
	Drawn               bool
}

// Kept is how many sticks the move leaves.
func (r row) Kept() int { return r.Size - r.Taken }

// Longest is the number of sticks in the longest row that is drawn, and at least 1.
func (b board) Longest() int {
	longest := 1
	for _, r := range b.Rows {
		if r.Drawn {
			longest = max(longest, r.Size)
		}
	}
	return longest
}

func drawBoard(caption string, state []int, m nim.Move) board {
	b := board{Caption: caption}
	for pile, size := range state {
		// A large board shows the row of the move, and as many other non-empty rows as fit.
		canSkip := len(state) > maxRows && pile != m.Pile
		isEmptyOrExtra := size == 0 || len(b.Rows) >= maxRows
		if canSkip && isEmptyOrExtra {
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

// Checked is what the page of a check shows.
type Checked struct {
	Name           string
	Public, Hidden []*judge.Report // one for each board; none if the bot could not be run
	Hints          advice.Hints
	Sheet          string // the score, if there is a course
	Problem        string // why there are no reports
	Command        string // the command that repeats the run
}

type checkBody struct {
	*judge.Report
	Sheet, Problem        string
	OtherBoards, OnHidden string
	FaultBoard            board
	MistakeBoards         []board
}

// Check returns the page for one player's check. It shows the public board on which the player did worst.
func Check(c Checked) Page {
	p := Page{Title: "Check of " + c.Name, Verdict: "The bot could not be run.", Command: c.Command, kind: "check"}
	body := &checkBody{Sheet: c.Sheet, OnHidden: advice.Wording{Hints: c.Hints}.OnHidden(c.Hidden)}
	p.Body = body

	worst := advice.Worst(slices.Concat(c.Public, c.Hidden))
	if worst != nil {
		p.Verdict = advice.Verdict(worst)
	}
	if len(c.Public) == 0 {
		body.Problem = c.Problem
		return p
	}

	r := c.Hints.Allowed(advice.Worst(c.Public))
	body.Report = r
	body.OtherBoards = advice.OtherBoards(c.Public)

	if m := r.FirstMistake; m != nil {
		played, _ := r.Rules.Check(m.State, m.Played)
		best, _ := explain.Best(r.Rules, m.State)
		body.MistakeBoards = []board{
			drawBoard("It played: "+explain.Move(m.State, played), m.State, played),
			drawBoard("What wins: "+explain.Move(m.State, best), m.State, best),
		}
	}
	if f := r.FirstFault; f != nil {
		body.FaultBoard = drawBoard("The position "+prose.Piles(f.State), f.State, nim.Move{})
	}

	p.Rules = r.Rules
	p.Seed = r.Seed
	p.Scope = prose.Count(r.Positions, "position") + " within " + prose.Piles(r.Piles)
	if r.Sampled {
		p.Scope = "a sample of " + p.Scope
	}
	return p
}
