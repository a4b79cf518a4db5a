package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// Text returns a table of what was found, and then each problem with its remedy.
func (r *doctorReport) Text() string {
	var rows [][]string
	var advice strings.Builder
	for _, f := range r.languages {
		confined := "-"
		if f.problem == nil && r.sandbox.problem == nil {
			confined = yesOrNo(f.confinedProblem)
		}
		rows = append(rows, f.row(yesOrNo(f.problem), confined))
		advice.WriteString(f.advice())
	}

	rows = append(rows, r.sandbox.row("-", yesOrNo(r.sandbox.problem)))
	if r.sandbox.problem != nil {
		advice.WriteString(problemParagraph("sandbox", r.sandbox.problem,
			"You need it to run students' submissions, but not to check your own bot. "+
				"To run submissions without it, add --no-sandbox."))
	}

	header := []string{"Tool", "Version", "A bot runs", "In the sandbox", "Program"}
	return prose.Table("lllll", header, rows) + cmp.Or(advice.String(), "\nEverything works.\n")
}

func (f finding) row(runs, confined string) []string {
	version := prose.SafeLine(cmp.Or(f.version, "-"), 30)
	program := prose.SafeLine(cmp.Or(f.program, "not found"), 500)
	return []string{f.name, version, runs, confined, program}
}

func yesOrNo(problem error) string {
	if problem != nil {
		return "no"
	}
	return "yes"
}

func (f finding) advice() string {
	download := downloadPage(f.name)
	switch {
	case errors.Is(f.problem, external.ErrNoToolchain):
		return problemParagraph(f.name, f.problem,
			fmt.Sprintf("Only %s bots need it. Get it from %s, then open a new terminal.", f.name, download))
	case f.problem != nil:
		return problemParagraph(f.name, f.problem, "If that message does not help, install it again from "+download)
	case f.confinedProblem != nil:
		return problemParagraph(f.name+" in the sandbox", f.confinedProblem,
			"The sandbox may hide a file that it needs. Install it with your system's package manager.")
	}
	return ""
}

func downloadPage(language string) string {
	return map[string]string{
		"python": "https://www.python.org/downloads",
		"java":   "https://adoptium.net",
		"js":     "https://nodejs.org",
		"go":     "https://go.dev/dl",
	}[language]
}

func problemParagraph(title string, problem error, remedy string) string {
	words := prose.Safe(strings.TrimSpace(problem.Error()))
	return "\n" + title + ":\n" + prose.Indent(words+"\n"+remedy, "  ") + "\n"
}
