package handout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
)

// task returns the text of ASSIGNMENT.txt: the rules, the instructor's own words, and the rubric.
func (h *Handout) task() string {
	c := h.Course
	parts := []string{cmp.Or(c.Name, "Nim")}
	if c.Plays() {
		var boards []string
		for _, board := range h.Boards {
			boards = append(boards, prose.Piles(board))
		}
		checked := "Your player is asked for a move in every position that can be reached from the piles " +
			strings.Join(boards, ", and from ")
		if c.HiddenBoards != nil {
			checked += ". It is graded on other piles too, so it has to work for any piles"
		}
		if c.Settings.MoveTime > 0 {
			checked += fmt.Sprintf(". The time limit for a move is %v", c.Settings.MoveTime)
		}
		parts = append(parts, prose.Wrap(fmt.Sprintf("The game is %v. Two players take turns, and a move takes sticks "+
			"from a single pile. The game ends when no move is left.\n\n%s.", h.Rules, checked), 80))
	}
	parts = append(parts, strings.TrimSpace(disk.SourceText(h.files[taskName])))

	if c.Require != nil {
		parts = append(parts, prose.Wrap("Hand in: "+strings.Join(c.Require, ", ")+".", 80))
	}
	if !c.Due.IsZero() {
		parts = append(parts, "It is due on "+c.Due.Format("Monday, 2 January 2006, at 15:04 (UTC-07:00)."))
	}
	if c.LatePerDay > 0 {
		parts = append(parts, fmt.Sprintf("Each day late, or part of a day, costs %.4g%% of your points.",
			100*c.LatePerDay))
	}
	if c.LatePenalty > 0 {
		parts = append(parts, fmt.Sprintf("Late work loses %.4g%% of its points.", 100*c.LatePenalty))
	}

	rubric := "Points, out of " + course.Points(new(c.Max())) + ":\n"
	for _, l := range c.Rubric {
		if l.Points == 0 {
			continue
		}
		title := c.Title(l)
		if l.Hidden {
			title = "A hidden check"
		}
		title += course.LineResult{Bonus: l.Bonus}.BonusText()
		rubric += fmt.Sprintf("\n  %5s  %s", course.Points(&l.Points), title)
	}

	parts = append(parts, rubric, "If you have nimarena, run this command in this folder to see your score:\n\n"+
		"    nimarena check .\n")
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}
