// Package grading checks a class of submissions and writes the grades.
package grading

import (
	"errors"
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// A Grade is the outcome for one submission.
type Grade struct {
	Name    string
	Late    bool
	Remark  string
	Builds  judge.Verdict // unclear if this machine could not try
	Report  *judge.Report // nil if there is a Problem
	Problem string
	Command string // that repeats the check
}

// NewGrade takes the outcome of building and checking a bot.
func NewGrade(name string, report *judge.Report, err error) Grade {
	g := Grade{Name: name, Builds: judge.Yes, Report: report}
	if err != nil {
		g.Builds, g.Problem = judge.Unclear, plain.Text(err.Error())
		if errors.As(err, new(*external.BuildError)) {
			g.Builds = judge.No
		}
	}
	return g
}

// Legal says whether the bot answered every position legally and in time.
func (g Grade) Legal() judge.Verdict {
	switch {
	case g.Builds == judge.No || g.Report != nil && g.Report.FirstFault != nil:
		return judge.No
	case g.Report == nil:
		return judge.Unclear
	}
	return judge.Yes
}

// BeatsRandom says whether the bot wins more than half its games against Random.
func (g Grade) BeatsRandom() judge.Verdict {
	switch {
	case g.Builds == judge.No || g.Report != nil && g.Report.Legal == 0:
		return judge.No
	case g.Report == nil || g.Report.VsRandom == nil:
		return judge.Unclear
	}
	return g.Report.VsRandom.Beats
}

// WinRate returns the rate against Random over both seats, or nil.
func (g Grade) WinRate() *float64 {
	if g.Report == nil || g.Report.VsRandom == nil {
		return nil
	}
	return &g.Report.VsRandom.WinRate
}

// Accuracy returns the share of winning positions that the bot kept won, or nil.
func (g Grade) Accuracy() *float64 {
	if g.Report == nil {
		return nil
	}
	return g.Report.Accuracy
}

// Diagnoses lists their kinds.
func (g Grade) Diagnoses() string {
	var kinds []string
	if g.Report != nil {
		for _, d := range g.Report.Diagnoses {
			kinds = append(kinds, d.Kind)
		}
	}
	return strings.Join(kinds, " ")
}

// Note says on one line what else an instructor should know.
func (g Grade) Note() string {
	var notes []string
	add := func(when bool, note string) {
		if when {
			notes = append(notes, note)
		}
	}
	add(g.Late, "late")
	add(g.Remark != "", g.Remark)
	add(g.Problem != "", plain.Line(strings.Join(strings.Fields(g.Problem), " "), 400))
	r := g.Report
	if r != nil {
		f := r.FirstFault
		if f != nil {
			add(true, fmt.Sprintf("%s in %s: %s", f.Kind, prose.Piles(f.State), f.Reason))
		}
		add(r.Unasked > 0, prose.Count(r.Unasked, "position")+" not asked")
		add(r.Sampled, "checked on a sample")
		add(r.VsRandom != nil && r.VsRandom.Beats == judge.Unclear, "too close to call against Random")
		add(r.Flawless(), "flawless")
		notes = append(notes, r.Notes...)
	}
	return strings.Join(notes, " | ")
}

// Feedback is the text for the student.
func (g Grade) Feedback() string {
	beats := string(g.BeatsRandom())
	if g.BeatsRandom() == judge.Unclear && g.WinRate() != nil {
		beats = "too close to call"
	}
	s := fmt.Sprintf("Feedback for %s\n\nBuilds: %s\nLegal and in time everywhere: %s\nBeats Random more than half "+
		"the time: %s\n\n", g.Name, g.Builds, g.Legal(), beats)
	if g.Report != nil {
		s += g.Report.String()
	} else {
		s += g.Problem + "\n"
	}
	if g.Command != "" {
		s += "\nTo see this yourself, with the path of your own copy, run:\n  " + g.Command + "\n"
	}
	if strings.Contains(g.Command, " --sandbox") {
		s += "Under --sandbox, which needs Linux, a bot runs in a private copy of its folder. Elsewhere, leave it " +
			"out.\n"
	}
	return s
}
