package lineup

import (
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/internal/reword"
	"github.com/nimarena/nimarena/cmd/internal/shell"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// Flags returns the flags that pin a guess.
func Flags(g external.Guess) string { return shell.Line("--call", g.Call, "--answer", g.Answer) }

func warningsOn(bot string, d external.Details) (warnings []tournament.Warning) {
	for _, note := range d.Notes {
		warnings = append(warnings, tournament.Warning{Kind: "skipped-code", Text: bot + ": " + reword.Text(note)})
	}
	if len(d.Guesses) == 0 {
		return warnings
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s has no standard move, so nimarena tried its functions and made a guess. ", bot)
	b.WriteString("These flags say what played, and pin it:")
	for i, g := range d.Guesses {
		if i == 1 {
			b.WriteString("\nThese fit too:")
		}
		fmt.Fprintf(&b, "\n  %s\n    (in %s: legal in %d, and also right in %d)",
			Flags(g), prose.Count(g.Asked, "position"), g.Legal, g.Right)
	}
	return append(warnings, tournament.Warning{Kind: "guessed-call", Text: b.String()})
}

// namesakeWarning speaks up if a built-in has the name of a bot in the current folder.
func namesakeWarning(s Spec) []tournament.Warning {
	file := command.Namesake(s.Text)
	if file == "" || s.Implied {
		return nil
	}

	text := fmt.Sprintf("This was the built-in player %s, and NOT your %s. To use yours, write:\n  %s",
		s.Builtin.Name, prose.SafeName(file), shell.Line("./"+file))
	return []tournament.Warning{{Kind: "built-in-played", Text: text}}
}
