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

// A Reference is the row that a well-known bot would get, if the rest of its submission were perfect.
type Reference struct {
	Name string
	Row  course.Row
}

// plainGenius is a Genius that is never told the rules, like a solution from last year's course.
type plainGenius struct{ genius *players.Genius }

func (plainGenius) Name() string { return "Genius" }

func (p plainGenius) Move(state []int) []int { return p.genius.Move(state) }

// These are the names of the two bots that show whether skill matters on a board.
const (
	randomName  = "Random"
	perfectName = "a perfect bot"
)

// A referenceBot is a well-known bot, under the name that the instructor is shown.
type referenceBot struct {
	name      string
	construct func() players.NimPlayer
}

// referenceBots returns the bots to score, the perfect one last.
func referenceBots() []referenceBot {
	builtIn := func(name string) func() players.NimPlayer {
		construct, _ := players.Parse(name) // Each name is built in.
		return construct
	}

	return []referenceBot{
		{"take-one", builtIn("take-one")},
		{randomName, builtIn("random")},
		{"last year's plain Genius", func() players.NimPlayer { return plainGenius{players.NewGenius()} }},
		{perfectName, builtIn("genius")},
	}
}

// References scores a few well-known bots, the perfect one last. It warns if
// the rubric or a board cannot tell a weaker bot from the perfect one.
func (h *Handout) References(ctx context.Context, cfg judge.Config) (all []Reference, warnings []string, err error) {
	boards := slices.Concat(h.Boards, h.Course.HiddenBoards)
	reports := map[string][]*judge.Report{} // for each bot, one report for each board
	for _, bot := range referenceBots() {
		for _, board := range boards {
			cfg.Piles = board
			report, err := judge.Check(ctx, cfg, bot.construct)
			if err != nil {
				return nil, nil, err
			}
			reports[bot.name] = append(reports[bot.name], report)
		}
		all = append(all, Reference{Name: bot.name, Row: h.score(reports[bot.name])})
	}

	weaker, best := all[:len(all)-1], all[len(all)-1].Row.Certain()
	for _, r := range weaker {
		if r.Row.Certain() >= best {
			warnings = append(warnings, fmt.Sprintf("Warning: %s gets the same %s as a perfect bot. %s", r.Name,
				course.Points(&best), h.remedy(r)))
		}
	}

	for i, board := range boards {
		random, perfect := reports[randomName][i], reports[perfectName][i].VsRandom
		perfectIsNoBetter := perfect != nil && perfect.Beats == judge.No && perfect.WinRate < 0.501
		if random.Flawless() || perfectIsNoBetter {
			warnings = append(warnings, fmt.Sprintf("Warning: skill does not matter on the board %s: "+
				"a perfect bot does no better there than Random.", prose.Piles(board)))
		}
	}
	return all, warnings, nil
}

// remedy says how to change the course so that r scores less than a perfect bot.
func (h *Handout) remedy(r Reference) string {
	if r.Row.Flawless && h.Rules == (nim.Rules{}) {
		return "To change the game so that old solutions fail, add a line such as takes: [1, 3, 4] to the course file."
	}
	return `To tell them apart, give points to accuracy, or raise the "above" value of beats_random.`
}

// score scores a bot's reports, with full points for every line of the rubric that is not about play.
func (h *Handout) score(reports []*judge.Report) course.Row {
	results := course.Results{Reports: reports, Runs: map[string]course.Printed{}}
	results.Builds = judge.Yes
	examine.Conclude(&results)
	results.Checks[course.Files] = course.OutcomeOf(judge.Yes, "")

	marks := course.Marks{Manual: map[string]float64{}}
	for _, l := range h.Course.Rubric {
		if l.Run != "" {
			results.Runs[l.Name] = course.Printed{Output: strings.Join(l.Expect, "\n")}
		}
		if l.Manual != "" {
			marks.Manual[l.Manual] = l.Points
		}
	}
	return h.Course.Score(&results, marks)
}
