package lineup

import (
	"fmt"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

func warningsOn(bot string, d external.Details) (warnings []tournament.Warning) {
	for _, note := range advice.OnLoading(d) {
		warnings = append(warnings, tournament.Warning{Kind: "skipped-code", Text: bot + ": " + note})
	}
	if len(d.Guesses) == 0 {
		return warnings
	}

	text := bot + " has no standard move function, so nimarena tried its functions and made a guess. " +
		"These flags show the call that it chose. If that call is right, add them to your command:\n" +
		advice.Guesses(d.Guesses[:1])
	if others := d.Guesses[1:]; len(others) > 0 {
		text += "\nThese calls also work:\n" + advice.Guesses(others)
	}
	return append(warnings, tournament.Warning{Kind: "guessed-call", Text: text})
}

// notSavedWarning is for a bot that learns, and that runs in the sandbox.
func notSavedWarning(bot string) tournament.Warning {
	text := bot + " ran in the sandbox, so any files that it saved were discarded. To keep what it learns, " +
		"name its file or folder, and run it without the sandbox."
	return tournament.Warning{Kind: "not-saved", Text: text}
}

// namesakeWarning warns if a built-in has the name of a bot in the current folder.
func namesakeWarning(s Spec) []tournament.Warning {
	file := command.Namesake(s.Text)
	if file == "" || s.Implied {
		return nil
	}

	text := fmt.Sprintf("This was the built-in player %s, and NOT your %s. To use yours, write:\n  %s",
		s.Builtin.Name, prose.SafeName(file), command.ShellLine("./"+file))
	return []tournament.Warning{{Kind: "built-in-played", Text: text}}
}
