package cli

import (
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/handout"
	"github.com/nimarena/nimarena/internal/prose"
)

// addCourse adds --course.
func (f *Flags) addCourse() {
	f.bind(&f.CourseFile, "the course `FILE`, with an assignment's settings and rubric; "+
		"flags override its settings")
}

// readCourse reads --course, if it is given, and applies it.
func (f *Flags) readCourse() (*course.Course, error) {
	if f.CourseFile == "" {
		return course.Default(), nil
	}

	c, err := course.Read(f.CourseFile, f.given().Encoding)
	if err != nil {
		return nil, err
	}
	return c, f.applyCourse(c)
}

// applyCourse applies the course's settings. They override the defaults, but not the command line.
// It may be called again after the course file has changed.
func (f *Flags) applyCourse(c *course.Course) error {
	if err := c.CheckPaths(); err != nil {
		return err
	}

	if f.withoutCourse == nil {
		f.withoutCourse = new(f.Settings)
	}
	f.Settings = f.withoutCourse.With(c.Settings).With(f.given())
	f.applySettings()
	f.Lineup.Language = c.Language
	f.Lineup.Forbid = c.Forbid
	f.Lineup.Require = c.Require

	f.Boards = nil
	if c.Boards != nil && f.given().Piles == nil {
		f.Boards = c.Boards
		f.Piles = c.Boards[0]
	}
	if c.Path == "" {
		return nil
	}

	for _, board := range slices.Concat(f.allBoards(), c.HiddenBoards) {
		if err := f.Rules.ValidateStart(board); err != nil {
			return fmt.Errorf("%s: the board %s: %w", c.Path, prose.Piles(board), err)
		}
	}

	var err error
	f.Lineup.Options.Include, err = handout.Follow(f.Lineup.Options.Include, f.Rules, f.Piles, f.Lineup.TempDir)
	return err
}

// allBoards returns the course's boards, or else the piles.
func (f *Flags) allBoards() [][]int {
	if f.Boards != nil {
		return f.Boards
	}
	return [][]int{f.Piles}
}
