package tournament

import (
	"fmt"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/internal/stats"
)

// significant is the p-value below which a match names the stronger player.
const significant = 0.05

// matchVerdict says who is stronger, as a fact if the match is exact and otherwise by statistics.
func matchVerdict(r *Result, t *stats.Tally, onlyStart []int) string {
	for i, p := range r.Players {
		if other := r.Players[1-i]; p.Unplayed > 0 && !other.Retired {
			return fmt.Sprintf("%s was retired, so these games can't tell whether it or %s plays better.",
				p.Name, other.Name)
		}
	}

	a, b := r.Players[0].Name, r.Players[1].Name
	switch {
	case r.Exact && onlyStart != nil:
		return oneStartVerdict(a, b, t.Fresh, onlyStart)
	case r.Exact:
		return everyStartVerdict(a, b, t.Fresh.Pairs)
	case r.SPRT != nil: // Stopping when the evidence looks good spoils a p-value, so only the SPRT speaks.
		return sprtVerdict(a, b, r.SPRT, r.Games)
	case r.Matches[0].PValue >= significant:
		return fmt.Sprintf("These games can't tell whether %s or %s is stronger.", a, b) + tooFewGames(r)
	}

	if pairs := t.Evidence().Pairs; pairs[0] > pairs[2] {
		a, b = b, a
	}
	return fmt.Sprintf("%s is stronger than %s.", a, b)
}

// tooFewGames explains why a player that won every game is not called the stronger. It is empty
// for any other match, and otherwise starts with a space.
func tooFewGames(r *Result) string {
	if r.Games == 0 || r.Matches[0].Repeated {
		return ""
	}

	for _, p := range r.Players {
		if p.Overall.Wins == r.Games {
			return fmt.Sprintf(" %s won every game, but in so short a match that could be luck: play more games.",
				p.Name)
		}
	}
	return ""
}

// oneStartVerdict states how the one pair of games ends that the players keep replaying.
func oneStartVerdict(a, b string, pair stats.Counts, start []int) string {
	const fact = "Neither player varies its moves, so these games always end the same way."
	from := prose.Piles(start)

	if pair.Won(0) == pair.Won(1) {
		seat := "first"
		if pair.Wins[0][1] > 0 {
			seat = "second"
		}
		return fmt.Sprintf("From %s, whichever of %s and %s moves %s wins. %s", from, a, b, seat, fact)
	}

	if pair.Won(1) > pair.Won(0) {
		a, b = b, a
	}
	return fmt.Sprintf("%s is stronger than %s from %s: it wins moving first and moving second. %s", a, b, from, fact)
}

// everyStartVerdict states how many starts each player wins from both seats.
func everyStartVerdict(a, b string, pairs [3]int) string {
	winsA, winsB := pairs[2], pairs[0]
	if winsB > winsA {
		a, b = b, a
		winsA, winsB = winsB, winsA
	}

	claim := a + " is stronger than " + b + ". That is exact: neither"
	if winsA == winsB {
		claim = a + " and " + b + " are exactly as strong here: neither"
	}

	starts := prose.Count(pairs[0]+pairs[1]+pairs[2], "start")
	return fmt.Sprintf("%s varies its moves, and of all %s, %s wins %s from both seats and %s %s.",
		claim, starts, a, prose.Number(winsA), b, prose.Number(winsB))
}

func sprtVerdict(a, b string, test *SPRTResult, games int) string {
	const decided = "%s's Elo against %s is %s %g: the SPRT decided for %g after %s."

	switch test.Decision {
	case "elo1":
		return fmt.Sprintf(decided, a, b, "above", test.Elo0, test.Elo1, prose.Count(games, "game"))
	case "elo0":
		return fmt.Sprintf(decided, a, b, "below", test.Elo1, test.Elo0, prose.Count(games, "game"))
	default:
		return fmt.Sprintf("These games can't tell whether %s's Elo against %s is nearer %g or %g.",
			a, b, test.Elo0, test.Elo1)
	}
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

	switch len(rivals) {
	case 0:
		return top.Name + " leads, but these games can't tell it from all the others."
	case 1:
		return fmt.Sprintf("These games can't tell whether %s or %s is the strongest.", top.Name, rivals[0])
	default:
		return fmt.Sprintf("These games can't tell who is the strongest: it may be any of %s.",
			prose.List(append([]string{top.Name}, rivals...), 6))
	}
}

// forfeitsVerdict is what the verdict adds if any game was forfeited. It starts with a space.
func forfeitsVerdict(r *Result) string {
	var names []string
	total := 0
	for _, p := range r.Players {
		if p.Forfeits.Total() > 0 {
			names = append(names, p.Name)
			total += p.Forfeits.Total()
		}
	}

	if total == 0 {
		return ""
	}
	return fmt.Sprintf(" Forfeits by %s decided %s of the %s, so fix those first.",
		prose.List(names, 3), prose.Number(total), prose.Count(r.Games, "game"))
}
