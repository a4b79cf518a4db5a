package tournament

import (
	"fmt"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// significant is the p-value below which a match names the stronger player.
const significant = 0.05

func matchVerdict(r *Result, pairs [3]int) string {
	a, b := r.Players[0].Name, r.Players[1].Name
	if t := r.SPRT; t != nil {
		// Stopping when the evidence looks good spoils a p-value, so only the SPRT speaks.
		near, far := t.Elo1, t.Elo0
		switch t.Decision {
		case "undecided":
			return fmt.Sprintf("These games can't tell whether %s's lead over %s is nearer %g or %g Elo.", a, b, far, near)
		case "elo0":
			near, far = far, near
		}
		return fmt.Sprintf("%s's lead over %s is nearer %g than %g Elo: the SPRT decided after %s.", a, b, near, far, plain.Count(r.Games, "game"))
	}
	if r.Matches[0].PValue >= significant {
		return fmt.Sprintf("These games can't tell whether %s or %s is stronger.", a, b)
	}
	if pairs[0] > pairs[2] {
		a, b = b, a
	}
	return fmt.Sprintf("%s is stronger than %s.", a, b)
}

func tournamentVerdict(r *Result) string {
	top := r.Players[0]
	if top.Rating.WorstRank == 1 {
		return top.Name + " is the strongest."
	}
	var rivals []string
	for _, p := range r.Players[1:] {
		if p.Rating.BestRank == 1 {
			rivals = append(rivals, p.Name)
		}
	}
	if len(rivals) == 0 {
		return top.Name + " leads, but these games can't tell it from all the others."
	}
	if len(rivals) == 1 {
		return fmt.Sprintf("These games can't tell whether %s or %s is the strongest.", top.Name, rivals[0])
	}
	return fmt.Sprintf("These games can't tell who is the strongest: it may be any of %s.", plain.List(append([]string{top.Name}, rivals...), 6))
}

func (e *Event) resultWarnings(r *Result) []Warning {
	var warnings []Warning
	var repeated []string
	for _, m := range r.Matches {
		if m.Repeated {
			repeated = append(repeated, m.Players[0].Name+" and "+m.Players[1].Name)
		}
	}
	if repeated != nil {
		advice := "Use --starts random."
		if r.Starts == RandomStarts {
			advice = "Use fewer games, or larger piles for --starts random to draw from."
		}
		who := repeated[0]
		if len(repeated) > 1 {
			who = fmt.Sprintf("%s, such as %s,", plain.Count(len(repeated), "pairing"), who)
		}
		warnings = append(warnings, Warning{"repeated-games", fmt.Sprintf(
			"%s replayed the same two games on each start. The repeats count as wins, but not as evidence. %s", who, advice)})
	}
	for _, p := range r.Players {
		if p.Retired {
			warnings = append(warnings, Warning{"retired", fmt.Sprintf(
				"%s was retired after %d timeouts or process deaths in a row, and forfeited %s unplayed.",
				p.Name, referee.RetireAfter, plain.Count(p.Unplayed, "game"))})
		}
	}
	if !r.Complete {
		warnings = append(warnings, Warning{"incomplete", fmt.Sprintf(
			"The run stopped after %s of %s. These are the results so far.", plain.Number(e.ledger.counted), plain.Count(e.schedule.total(), "game"))})
	}
	return warnings
}
