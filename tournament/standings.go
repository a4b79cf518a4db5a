package tournament

import (
	"cmp"
	"math"
	"slices"

	"github.com/nimarena/nimarena/tournament/internal/stats"
)

// Result reports the games counted so far.
func (e *Event) Result() *Result {
	s, l := &e.setup, &e.ledger
	r := &Result{
		Format: s.Format, Seed: s.Seed, Rules: s.Rules, Piles: slices.Clone(s.Piles), Starts: s.Starts,
		Games: l.counted - l.abandoned, Abandoned: l.abandoned, Complete: l.finished(), Lengths: l.lengths.summary(),
	}
	totals := make([]account, len(s.Players))
	var meetings []stats.Meeting
	for i, who := range e.schedule.pairings {
		t := &l.tallies[i]
		evidence := t.evidence()
		p := Pairing{Games: t.all.won(0) + t.all.won(1), Pairs: t.all.pairs, PValue: stats.SignTest(evidence.pairs), Repeated: t.repeated()}
		for side, player := range who {
			var here account
			here.add(t, side)
			totals[player].add(t, side)
			p.Players[side] = here.score(s.Players[player].Name)
		}
		if elo, bounded := stats.Elo(p.Players[0].Overall.Value); bounded {
			p.Elo = &elo
		}
		r.Matches = append(r.Matches, p)
		meetings = append(meetings, stats.Meeting{A: who[0], B: who[1], WinsA: evidence.won(0), WinsB: evidence.won(1)})
	}
	for i, total := range totals {
		c := &l.conduct[i]
		r.Players = append(r.Players, Standing{
			Score: total.score(s.Players[i].Name), Retired: c.retired.Load(), Unplayed: c.unplayed, Examples: slices.Clone(c.examples),
		})
	}
	if s.Format == HeadToHead {
		r.SPRT = sprtResult(s.SPRT, l.tallies[0].evidence().pairs)
		r.Verdict = matchVerdict(r, l.tallies[0].evidence().pairs)
	} else {
		rank(r.Players, stats.Rate(len(totals), meetings, stats.PriorElo))
		r.Verdict = tournamentVerdict(r)
	}
	r.Warnings = slices.Concat(s.Warnings, e.warnings, e.resultWarnings(r))
	return r
}

// An account sums one player's side of tallies, by seat.
type account struct {
	wins, games, telling [2]int
	forfeits             Forfeits
}

func (a *account) add(t *tally, side int) {
	evidence := t.evidence()
	for seat := range 2 {
		a.wins[seat] += t.all.wins[side][seat]
		a.games[seat] += t.all.wins[side][seat] + t.all.wins[1-side][1-seat]
		a.telling[seat] += evidence.wins[side][seat] + evidence.wins[1-side][1-seat]
	}
	a.forfeits.Illegal += t.forfeits[side].Illegal
	a.forfeits.Crash += t.forfeits[side].Crash
	a.forfeits.Timeout += t.forfeits[side].Timeout
}

func (a *account) score(name string) Score {
	return Score{
		Name:     name,
		Overall:  newRate(a.wins[0]+a.wins[1], a.games[0]+a.games[1], a.telling[0]+a.telling[1]),
		First:    newRate(a.wins[0], a.games[0], a.telling[0]),
		Second:   newRate(a.wins[1], a.games[1], a.telling[1]),
		Forfeits: a.forfeits,
	}
}

func newRate(wins, games, telling int) Rate {
	r := Rate{Wins: wins, Games: games, Value: float64(wins) / float64(max(games, 1))}
	r.Low, r.High = stats.Wilson(r.Value, telling)
	return r
}

// rank rates the players and sorts them, best first. Equals keep their order.
func rank(players []Standing, ratings *stats.Ratings) {
	// Rounding hides the solver's noise, and going through an integer leaves no −0.
	round := func(elo float64) float64 { return float64(int64(math.Round(elo*1000))) / 1000 }
	for i := range players {
		elo, margin := ratings.Elo[i], ratings.Margin(i)
		r := &Rating{Elo: round(elo), Low: round(elo - margin), High: round(elo + margin), BestRank: 1, WorstRank: len(players)}
		for j := range players {
			if ratings.Above(j, i) {
				r.BestRank++
			} else if ratings.Above(i, j) {
				r.WorstRank--
			}
		}
		players[i].Rating = r
	}
	slices.SortStableFunc(players, func(a, b Standing) int { return cmp.Compare(b.Rating.Elo, a.Rating.Elo) })
}

func sprtResult(test *SPRT, pairs [3]int) *SPRTResult {
	if test == nil {
		return nil
	}
	r := &SPRTResult{SPRT: *test, LLR: stats.LLR(pairs, test.Elo0, test.Elo1), Bound: stats.SPRTBound, Decision: "undecided"}
	if r.LLR >= r.Bound {
		r.Decision = "elo1"
	} else if r.LLR <= -r.Bound {
		r.Decision = "elo0"
	}
	return r
}
