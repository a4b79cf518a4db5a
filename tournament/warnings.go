package tournament

import (
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// These kinds of warning come both from an event and from [Play].
const (
	rulesNotPassed = "rules-not-passed"
	closeFailed    = "close-failed"
)

// warn adds a warning about the set-up.
func (e *Event) warn(kind, format string, args ...any) {
	e.warnings = append(e.warnings, Warning{kind, fmt.Sprintf(format, args...)})
}

// allWarnings returns the warnings about the set-up, and then those about the games.
func (e *Event) allWarnings(r *Result) []Warning {
	warnings := slices.Concat(e.setup.Warnings, e.warnings)

	if text := e.repeatsWarning(r); text != "" {
		warnings = append(warnings, Warning{"repeated-games", text})
	}

	for _, p := range r.Players {
		if p.Retired {
			warnings = append(warnings, Warning{"retired", retiredWarning(r, p)})
		}
	}

	for i, p := range e.setup.Players {
		if failure, ok := e.closeFailures.Load(i); ok {
			warnings = append(warnings, Warning{closeFailed, fmt.Sprintf("%s: %s", p.Name, failure)})
		}
	}

	if !r.Complete {
		text := fmt.Sprintf("The run stopped after %s of %s. These are the results so far.",
			prose.Number(e.scoreboard.Counted()), prose.Count(e.schedule.Total(), "game"))
		warnings = append(warnings, Warning{"incomplete", text})
	}
	return warnings
}

// repeatsWarning names the players who only replayed their games. It is empty if nobody did.
func (e *Event) repeatsWarning(r *Result) string {
	who, pairings := "", 0
	for pair, t := range e.scoreboard.Tallies() {
		if !t.Repeated() {
			continue
		}
		if pairings == 0 {
			who = e.setup.Players[pair[0]].Name + " and " + e.setup.Players[pair[1]].Name
		}
		pairings++
	}

	if pairings == 0 {
		return ""
	}
	if pairings > 1 {
		who = fmt.Sprintf("%s, such as %s,", prose.Count(pairings, "pairing"), who)
	}

	text := who + " replayed the same two games on each start."
	if !r.Exact {
		text += " The repeats count as wins, but not as evidence."
	}
	if r.Starts == RandomStarts {
		return text + " Use fewer games, or larger piles to draw the starts from."
	}
	return text + "\nTo play other starts, use --starts random, or in Go tournament.RandomStarts."
}

func retiredWarning(r *Result, p Standing) string {
	text := fmt.Sprintf("%s ran out of time or died in %d games in a row, so it was retired: "+
		"it lost its other %s without playing.", p.Name, referee.RetireAfter, prose.Count(p.Unplayed, "game"))

	if r.Format != HeadToHead {
		text += " The ratings count all its games as lost, so that every opponent gains alike."
	}
	return text
}
