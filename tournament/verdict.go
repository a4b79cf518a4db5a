package tournament

import (
	"fmt"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/internal/ledger"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// significant is the p-value below which a match names the stronger player.
const significant = 0.05

// enoughReplays is how many games must have been replayed alike to show that neither player varies.
const enoughReplays = 1000

func matchVerdict(r *Result, pairs [3]int) string {
	a, b := r.Players[0].Name, r.Players[1].Name
	for i, p := range r.Players {
		other := r.Players[1-i]
		if p.Unplayed > 0 && !other.Retired {
			return fmt.Sprintf("%s was retired, so these games can't tell whether it or %s plays better.", p.Name,
				other.Name)
		}
	}
	// Stopping when the evidence looks good spoils a p-value, so only the SPRT speaks.
	switch t := r.SPRT; {
	case t == nil:
	case t.Decision == "elo1":
		return fmt.Sprintf("%s's Elo against %s is above %g: the SPRT decided for %g after %s.", a, b, t.Elo0, t.Elo1,
			prose.Count(r.Games, "game"))
	case t.Decision == "elo0":
		return fmt.Sprintf("%s's Elo against %s is below %g: the SPRT decided for %g after %s.", a, b, t.Elo1, t.Elo0,
			prose.Count(r.Games, "game"))
	default:
		return fmt.Sprintf("These games can't tell whether %s's Elo against %s is nearer %g or %g.", a, b, t.Elo0,
			t.Elo1)
	}
	if r.Matches[0].PValue >= significant {
		return fmt.Sprintf("These games can't tell whether %s or %s is stronger.", a, b)
	}
	if pairs[0] > pairs[2] {
		a, b = b, a
	}
	return fmt.Sprintf("%s is stronger than %s.", a, b)
}

// coversBoard reports whether that many games of a match play every position within the piles from both seats.
func (e *Event) coversBoard(games int) bool {
	s := &e.setup
	drawn := s.Starts == AllStarts || s.Starts == RandomStarts
	return s.Format == HeadToHead && drawn && e.starts.Len() > 1 && e.replays(games) >= 0
}

// replays returns how many of a pairing's games come after the starts have gone round once.
func (e *Event) replays(games int) int { return games - 2*e.starts.Len() }

// exactVerdict needs no statistics, if players who never vary have played every position within the piles.
func (e *Event) exactVerdict(r *Result, t *ledger.Tally) string {
	if !e.coversBoard(r.Games) || r.SPRT != nil || r.Abandoned > 0 || e.ledger.AnyStrike() {
		return ""
	}
	neverVary := e.habits.Fixed() || t.Repeated() && e.replays(r.Games) >= enoughReplays
	if !neverVary {
		return ""
	}
	a, b := r.Players[0].Name, r.Players[1].Name
	winsA, winsB := t.Fresh.Pairs[2], t.Fresh.Pairs[0]
	if winsB > winsA {
		a, b = b, a
		winsA, winsB = winsB, winsA
	}
	claim := a + " is stronger than " + b + ". That is exact: neither"
	if winsA == winsB {
		claim = a + " and " + b + " are exactly as strong here: neither"
	}
	return fmt.Sprintf("%s varies its moves, and of all %s, %s wins %s from both seats and %s %s.",
		claim, prose.Count(e.starts.Len(), "start"), a, prose.Number(winsA), b, prose.Number(winsB))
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
	return fmt.Sprintf("These games can't tell who is the strongest: it may be any of %s.",
		prose.List(append([]string{top.Name}, rivals...), 6))
}

func (e *Event) resultWarnings(r *Result) []Warning {
	var warnings []Warning
	who, repeated := "", 0
	for pair, t := range e.ledger.Tallies() {
		if t.Repeated() && repeated == 0 {
			who = e.setup.Players[pair[0]].Name + " and " + e.setup.Players[pair[1]].Name
		}
		if t.Repeated() {
			repeated++
		}
	}
	if repeated > 0 {
		advice := "Use random starts."
		if r.Starts == RandomStarts {
			advice = "Use fewer games, or larger piles to draw the starts from."
		}
		if repeated > 1 {
			who = fmt.Sprintf("%s, such as %s,", prose.Count(repeated, "pairing"), who)
		}
		warnings = append(warnings, Warning{"repeated-games", fmt.Sprintf(
			"%s replayed the same two games on each start. The repeats count as wins, but not as evidence. "+
				"%s", who, advice)})
	}
	rated := ""
	if r.Format != HeadToHead {
		rated = " The ratings count all its games as lost, so that every opponent gains alike."
	}
	for _, p := range r.Players {
		if p.Retired {
			warnings = append(warnings, Warning{"retired", fmt.Sprintf(
				"%s was retired after %d timeouts or process deaths in a row, and forfeited %s unplayed.%s",
				p.Name, referee.RetireAfter, prose.Count(p.Unplayed, "game"), rated)})
		}
	}
	for i, p := range e.setup.Players {
		warning, failed := e.closeFailures.Load(i)
		if failed {
			warnings = append(warnings, Warning{"close-failed", fmt.Sprintf("%s: %s", p.Name, warning)})
		}
	}
	if !r.Complete {
		warnings = append(warnings, Warning{"incomplete", fmt.Sprintf(
			"The run stopped after %s of %s. These are the results so "+
				"far.", prose.Number(e.ledger.Counted()), prose.Count(e.schedule.Total(), "game"))})
	}
	return warnings
}
