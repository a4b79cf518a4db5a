package lineup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
func (l *Lineup) namesakeWarning(s Spec) []tournament.Warning {
	if s.Implied {
		return nil
	}
	bare := strings.NewReplacer("-", "", "_", "")
	entries, _ := os.ReadDir(".") // what cannot be listed was hardly meant
	for _, e := range entries {
		stem := e.Name()
		if !e.IsDir() {
			stem = strings.TrimSuffix(stem, filepath.Ext(stem))
		}
		isOutput := slices.Contains([]string{".class", ".log", ".html", ".json", ".jsonl", ".txt"},
			filepath.Ext(e.Name()))
		if strings.EqualFold(bare.Replace(stem), bare.Replace(s.Text)) && !isOutput {
			text := fmt.Sprintf("This was the built-in player %s, and NOT your %s. To use yours, write:\n  %s%s",
				s.Builtin.Name, prose.SafeName(e.Name()), l.StandIn, shell.Line("./"+e.Name()))
			return []tournament.Warning{{Kind: "built-in-played", Text: text}}
		}
	}
	return nil
}
