package tournament

import (
	"fmt"
	"math"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
)

const reportWidth = 80

// String returns the report that the commands print: the wins, the win rates, any forfeits, and the verdict.
// It has no line break at its end.
func (r Result) String() string { return r.report(false) }

// Verbose returns the report of [Result.String] with the [Result.Statistics] added.
func (r Result) Verbose() string { return r.report(true) }

func (r Result) report(verbose bool) string {
	if len(r.Players) < 2 || len(r.Matches) == 0 {
		return "No game was played."
	}

	parts := []string{fmt.Sprintf("%s at %v\n%s. Seed %d.", r.Title(), r.Rules, r.Schedule(), r.Seed)}
	if r.Format == HeadToHead {
		parts = append(parts, r.matchTable())
	} else {
		parts = append(parts, r.standingsTable(), r.crosstableText())
	}

	if verbose {
		parts = append(parts, strings.Join(r.Statistics(), "\n"))
	}
	parts = append(parts, r.forfeitParagraphs()...)

	for _, w := range r.Warnings {
		parts = append(parts, w.wrapped())
	}
	parts = append(parts, r.Verdict)

	return strings.TrimSuffix(prose.Paragraphs(parts...), "\n")
}

// wrapped returns the warning as a paragraph of a report.
func (w Warning) wrapped() string {
	return prose.Wrap(fmt.Sprintf("Warning (%s): %s", w.Kind, w.Text), reportWidth)
}

// Title names the event, as in "Genius vs Random".
func (r Result) Title() string {
	switch r.Format {
	case HeadToHead:
		return r.Players[0].Name + " vs " + r.Players[1].Name
	case Gauntlet:
		return fmt.Sprintf("Gauntlet of %s against %s", r.host(), prose.Count(len(r.Matches), "player"))
	default:
		return "Round robin of " + prose.Count(len(r.Players), "player")
	}
}

// host returns the name of the player who runs a gauntlet.
func (r Result) host() string { return r.Matches[0].Players[0].Name }

// Schedule says how many games were played, and from where.
func (r Result) Schedule() string {
	from := prose.Piles(r.Piles)
	switch r.Starts {
	case RandomStarts:
		from = "random starts within " + from
	case AllStarts:
		from = "all starts within " + from
	case ListedStarts:
		from = "a list of starts"
	}
	return prose.Count(r.Games, "game") + " from " + from
}

// Statistics returns the figures that no table holds, a sentence each.
// For a match they are the pairs, the test and the Elo. The games' lengths come last.
func (r Result) Statistics() (lines []string) {
	if r.Format == HeadToHead {
		m := r.Matches[0]
		a, b := m.Players[0].Name, m.Players[1].Name

		pairs := fmt.Sprintf("Pairs with seats swapped: %s won both games in %s, %s in %s, and %s split.",
			a, prose.Number(m.Pairs[2]), b, prose.Number(m.Pairs[0]), prose.Number(m.Pairs[1]))
		lines = append(lines, pairs)

		if !r.Exact {
			lines = append(lines, r.testText())
		}
		if m.Elo != nil {
			lines = append(lines, fmt.Sprintf("%s's Elo against %s: %s.", a, b, prose.Signed(*m.Elo)))
		}
	}

	if l := r.Lengths; l.Games > 0 {
		lines = append(lines, fmt.Sprintf("Moves in a game played to the end: %.1f on average, from %s to %s.",
			l.Mean, prose.Number(l.Min), prose.Number(l.Max)))
	}
	return lines
}

// testText gives the state of a match's sequential test, or else its sign test.
func (r Result) testText() string {
	m := r.Matches[0]
	if t := r.SPRT; t != nil {
		ratio := float64(int64(math.Round(t.LLR*100))) / 100 // Going through an integer leaves no −0.
		return fmt.Sprintf("SPRT of %s's lead, %g against %g Elo: log-likelihood ratio %g; it stops at %.2f or %.2f.",
			m.Players[0].Name, t.Elo1, t.Elo0, ratio, -t.Bound, t.Bound)
	}

	test := "Exact sign test on the pairs"
	if m.Repeated {
		test += ", counting each start once"
	}
	if m.PValue < 0.0001 {
		return test + ": p < 0.0001."
	}
	return fmt.Sprintf("%s: p = %.3g.", test, m.PValue)
}

// forfeitParagraphs has a paragraph for each player who forfeited, with its first forfeit of each kind.
func (r Result) forfeitParagraphs() (paragraphs []string) {
	for _, p := range r.Players {
		if p.Forfeits.Total() == 0 {
			continue
		}

		text := fmt.Sprintf("%s forfeited %v.\n", p.Name, p.Forfeits)
		for _, example := range p.Examples {
			text += fmt.Sprintf("  Game %d, against %s: %v\n", example.Game, example.Opponent, example.Forfeit)
			if example.Output != "" {
				text += prose.Indent(example.Output, "    > ") + "\n"
			}
		}
		paragraphs = append(paragraphs, text)
	}

	if len(paragraphs) == 0 && r.Games > 0 {
		return []string{"Every move was legal, and no game was forfeited."}
	}
	return paragraphs
}

// String gives the rate as a percentage with its interval, as in "60.0% (50.2-69.1)".
// An exact rate has no interval, and a rate of no games is "-".
func (r Rate) String() string {
	if r.Games == 0 {
		return "-"
	}
	if r.Low == r.High {
		return prose.Percent(r.Value)
	}

	bound := func(rate float64) string { return strings.TrimSuffix(prose.Percent(rate), "%") }
	return fmt.Sprintf("%s (%s-%s)", prose.Percent(r.Value), bound(r.Low), bound(r.High))
}

// String counts the games and their causes, as in "5 games: 3 by an illegal move, 2 by a crash".
func (f Forfeits) String() string {
	var causes []string
	add := func(games int, cause string) {
		if games > 0 {
			causes = append(causes, prose.Number(games)+" by "+cause)
		}
	}

	add(f.Illegal, "an illegal move")
	add(f.Crash, "a crash")
	add(f.Timeout, "running out of time")

	if len(causes) == 0 {
		return "none"
	}
	return prose.Count(f.Total(), "game") + ": " + strings.Join(causes, ", ")
}

// Ranks returns "2", or "2-4" for a player who can't be told from its neighbours.
func (r Rating) Ranks() string {
	if r.BestRank == r.WorstRank {
		return fmt.Sprint(r.BestRank)
	}
	return fmt.Sprintf("%d-%d", r.BestRank, r.WorstRank)
}
