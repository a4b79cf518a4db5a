package handout

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/judge"
)

// A Reference is the row that a well-known bot would get, if all else about the work were in order.
type Reference struct {
	Name string
	Row  course.Row
}

// plainGenius hides from Genius what game it is in, as last year's solution would not know.
type plainGenius struct{ genius *players.Genius }

func (plainGenius) Name() string { return "Genius" }

func (p plainGenius) Move(state []int) []int { return p.genius.Move(state) }

// References scores a few bots, the perfect one last, and warns of what fails to tell them apart.
func (h *Handout) References(ctx context.Context, cfg judge.Config) (all []Reference, warnings []string, err error) {
	parsed := func(name string) func() players.NimPlayer {
		construct, _ := players.Parse(name) // each is built in
		return construct
	}
	bots := []struct {
		name      string
		construct func() players.NimPlayer
	}{
		{"take-one", parsed("take-one")},
		{"Random", parsed("random")},
		{"last year's plain Genius", func() players.NimPlayer { return plainGenius{players.NewGenius()} }},
		{"a perfect bot", parsed("genius")},
	}
	boards := slices.Concat(h.Boards, h.Course.HiddenBoards)
	reports := make([][]*judge.Report, len(bots))
	for i, bot := range bots {
		for _, cfg.Piles = range boards {
			report, err := judge.Check(ctx, cfg, bot.construct)
			if err != nil {
				return nil, nil, err
			}
			reports[i] = append(reports[i], report)
		}
		all = append(all, Reference{bot.name, h.score(reports[i])})
	}

	best := all[len(all)-1].Row.Certain()
	for _, r := range all[:len(all)-1] {
		if r.Row.Certain() >= best {
			warnings = append(warnings, fmt.Sprintf("Warning: %s gets the same %s as a perfect bot. %s", r.Name,
				course.Points(&best), h.remedy(r)))
		}
	}
	for i, board := range boards {
		random, perfect := reports[1][i], reports[len(bots)-1][i].VsRandom
		if random.Flawless() || perfect != nil && perfect.Beats == judge.No && perfect.WinRate < 0.501 {
			warnings = append(warnings, fmt.Sprintf("Warning: skill does not matter on the board %s: "+
				"a perfect bot does no better there than Random.", prose.Piles(board)))
		}
	}
	return all, warnings, nil
}

func (h *Handout) remedy(r Reference) string {
	if r.Row.Flawless && h.Rules == (nim.Rules{}) {
		return "For a fresh game, add a line such as takes: [1, 3, 4] to the course file."
	}
	return "To tell them apart, give points to accuracy, or raise above on beats_random."
}

// score gives full points for all but play.
func (h *Handout) score(reports []*judge.Report) course.Row {
	f := course.Facts{Reports: reports, Runs: map[string]course.Printed{}}
	f.Builds = judge.Yes
	examine.Conclude(&f)
	f.Checks[course.Files] = course.OutcomeOf(judge.Yes, "")
	m := course.Marks{Manual: map[string]float64{}}
	for _, l := range h.Course.Rubric {
		if l.Run != "" {
			f.Runs[l.Name] = course.Printed{Output: strings.Join(l.Expect, "\n")}
		}
		if l.Manual != "" {
			m.Manual[l.Manual] = l.Points
		}
	}
	return h.Course.Score(&f, m)
}
