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
		parts = append(parts, h.gameText())
	}

	parts = append(parts, strings.TrimSpace(disk.SourceText(h.files[taskName])))
	parts = append(parts, handingIn(c)...)
	parts = append(parts, rubricText(c))
	parts = append(parts, "If you have nimarena, run this command in this folder to see your score:\n\n"+
		"    nimarena check .\n")

	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(parts, "\n\n")
}

// textWidth is the column at which the task's paragraphs are wrapped.
const textWidth = 80

// gameText describes the rules, and how a bot is checked.
func (h *Handout) gameText() string {
	var boards []string
	for _, board := range h.Boards {
		boards = append(boards, prose.Piles(board))
	}

	text := fmt.Sprintf("The game is %v. Two players take turns, and a move takes sticks from a single pile. "+
		"The game ends when no move is left.\n\n", h.Rules)
	text += "Your player is asked for a move in every position that can be reached from the piles " +
		strings.Join(boards, ", and from ") + "."
	if h.Course.HiddenBoards != nil {
		text += " It is graded on other piles too, so it has to work for any piles."
	}
	if limit := h.Course.Settings.MoveTime; limit > 0 {
		text += fmt.Sprintf(" The time limit for a move is %v.", limit)
	}
	return prose.Wrap(text, textWidth)
}

// handingIn returns the paragraphs on what to hand in, and by when.
func handingIn(c *course.Course) (paragraphs []string) {
	if c.Require != nil {
		paragraphs = append(paragraphs, prose.Wrap("Hand in: "+strings.Join(c.Require, ", ")+".", textWidth))
	}
	if !c.Due.IsZero() {
		paragraphs = append(paragraphs, "It is due on "+c.Due.Format("Monday, 2 January 2006, at 15:04 (UTC-07:00)."))
	}
	if c.LatePerDay > 0 {
		paragraphs = append(paragraphs,
			fmt.Sprintf("Each day late, or part of a day, costs %.4g%% of your points.", 100*c.LatePerDay))
	}
	if c.LatePenalty > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("Late work loses %.4g%% of its points.", 100*c.LatePenalty))
	}
	return paragraphs
}

// rubricText lists the lines of the rubric that are worth points.
func rubricText(c *course.Course) string {
	text := "Points, out of " + course.Points(new(c.Max())) + ":\n"
	for _, l := range c.Rubric {
		if l.Points == 0 {
			continue
		}

		title := c.Title(l)
		if l.Hidden {
			title = "A hidden check"
		}
		title += course.LineResult{Bonus: l.Bonus}.BonusText()
		text += fmt.Sprintf("\n  %5s  %s", course.Points(&l.Points), title)
	}
	return text
}
