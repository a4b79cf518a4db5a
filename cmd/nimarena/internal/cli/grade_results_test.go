package cli

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
)

func TestRemarksNameTheLineThatWasLost(t *testing.T) {
	row := course.Row{Summary: course.Summary{Notes: []string{"late", "flawless"}}}
	row.Rubric = []course.LineResult{
		{Check: course.Legal, Points: new(40.0), Max: 40, Passed: true},
		{Check: "Reflection", Max: 10},
	}
	assert.Equal(t, "late | flawless", remarks(row))

	row.Rubric = append(row.Rubric, course.LineResult{Check: "Plays a game", Points: new(0.0), Max: 5})
	assert.Equal(t, "lost points on Plays a game (0 of 5) | late", remarks(row))
}

func TestTheHistogramLeavesOutEmptyRanges(t *testing.T) {
	text := statisticsText(course.Default().Describe([]course.Row{{Score: new(55.0)}, {Score: new(100.0)}}))
	assert.Equal(t, []string{"from 50", "from 100"}, regexp.MustCompile(`from \d+`).FindAllString(text, -1))
}
