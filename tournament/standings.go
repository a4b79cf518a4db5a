package tournament

import (
	"iter"
	"slices"

	"github.com/nimarena/nimarena/tournament/internal/stats"
)

// Result reports the games counted so far.
func (e *Event) Result() *Result { return e.Summary(len(e.setup.Players)) }

// Summary is [Event.Result] with fewer Matches: in a round robin, only those of
// the best few players. The largest round robin has two million, which take 800 MB.
func (e *Event) Summary(best int) *Result {
	s, board := &e.setup, e.scoreboard
	r := &Result{
		Format: s.Format, Seed: s.Seed, Rules: s.Rules, Piles: slices.Clone(s.Piles), Starts: s.Starts,
		Games: board.Counted() - board.Abandoned(), Abandoned: board.Abandoned(), Complete: board.Finished(),
		Players: e.standings(), Lengths: lengthsOf(board),
	}

	if s.Format == HeadToHead {
		e.judgeMatch(r)
	} else {
		e.judgeTournament(r, best)
	}

	r.Verdict += forfeitsVerdict(r)
	r.Warnings = e.allWarnings(r)
	return r
}

// judgeMatch adds the one pairing, its tests and the verdict.
func (e *Event) judgeMatch(r *Result) {
	for who, t := range e.scoreboard.Tallies() {
		r.Exact = e.isExact(t)
		if r.Exact {
			r.Players[0].makeExact()
			r.Players[1].makeExact()
		}

		r.Matches = []Pairing{e.pairing(who, t, r.Exact)}
		r.SPRT = e.setup.SPRT.result(t.Evidence().Pairs)
		r.Verdict = matchVerdict(r, t, e.onlyStart())
	}
}

// judgeTournament ranks the players, and adds the verdict and the pairings that [Event.Summary] keeps.
func (e *Event) judgeTournament(r *Result, best int) {
	rank(r.Players, stats.Rate(len(r.Players), e.meetings(), stats.PriorElo))
	r.Verdict = tournamentVerdict(r)

	isBest := map[string]bool{}
	for _, p := range r.Players[:min(max(best, 0), len(r.Players))] {
		isBest[p.Name] = true
	}

	for who, t := range e.scoreboard.Tallies() {
		hasBest := isBest[e.setup.Players[who[0]].Name] || isBest[e.setup.Players[who[1]].Name]
		if hasBest || r.Format == Gauntlet {
			r.Matches = append(r.Matches, e.pairing(who, t, false))
		}
	}
}

func (e *Event) standings() []Standing {
	totals := make([]total, len(e.setup.Players))
	for who, t := range e.scoreboard.Tallies() {
		totals[who[0]].add(t, 0)
		totals[who[1]].add(t, 1)
	}

	standings := make([]Standing, len(totals))
	for i, total := range totals {
		s := Standing{Score: total.score(e.setup.Players[i].Name), Retired: e.scoreboard.Retired(i),
			Unplayed: total.unplayed}
		for _, x := range e.scoreboard.Examples(i) {
			s.Examples = append(s.Examples, ForfeitExample{x.Game, e.setup.Players[x.Opponent].Name,
				*x.Forfeit})
		}
		standings[i] = s
	}
	return standings
}

func (e *Event) pairing(who [2]int, t *stats.Tally, exact bool) Pairing {
	p := Pairing{
		Games: t.All.Won(0) + t.All.Won(1), Pairs: t.All.Pairs,
		PValue: stats.SignTest(t.Evidence().Pairs), Repeated: t.Repeated(),
	}

	for side, player := range who {
		var own total
		own.add(t, side)
		p.Players[side] = own.score(e.setup.Players[player].Name)
		if exact {
			p.Players[side].makeExact()
		}
	}

	if elo, bounded := stats.Elo(p.Players[0].Overall.Value); bounded {
		p.Elo = &elo
	}
	return p
}

// meetings yields what the ratings are fitted to. Whom a retired player met
// before it was retired is an accident of the schedule. So it counts as having
// lost every game, to each opponent alike.
func (e *Event) meetings() iter.Seq[stats.Meeting] {
	return func(yield func(stats.Meeting) bool) {
		for who, t := range e.scoreboard.Tallies() {
			m := stats.Meeting{A: who[0], B: who[1]}
			retiredA, retiredB := e.scoreboard.Retired(m.A), e.scoreboard.Retired(m.B)
			switch {
			case retiredA && retiredB:
			case retiredA:
				m.WinsB = e.setup.Games
			case retiredB:
				m.WinsA = e.setup.Games
			default:
				m.WinsA = t.Evidence().Won(0)
				m.WinsB = t.Evidence().Won(1)
			}

			if !yield(m) {
				return
			}
		}
	}
}

// A total sums one player's side of tallies, by seat.
type total struct {
	wins, games [2]int
	informative [2]int // the games that are evidence, which repeats are not
	forfeits    Forfeits
	unplayed    int
}

func (a *total) add(t *stats.Tally, side int) {
	evidence := t.Evidence()
	for seat := range 2 {
		a.wins[seat] += t.All.Wins[side][seat]
		a.games[seat] += t.All.Wins[side][seat] + t.All.Wins[1-side][1-seat]
		a.informative[seat] += evidence.Wins[side][seat] + evidence.Wins[1-side][1-seat]
	}

	a.forfeits.Illegal += t.Forfeits[side].Illegal
	a.forfeits.Crash += t.Forfeits[side].Crash
	a.forfeits.Timeout += t.Forfeits[side].Timeout
	a.unplayed += t.Unplayed[side]
}

func (a *total) score(name string) Score {
	return Score{
		Name:     name,
		Overall:  newRate(a.wins[0]+a.wins[1], a.games[0]+a.games[1], a.informative[0]+a.informative[1]),
		First:    newRate(a.wins[0], a.games[0], a.informative[0]),
		Second:   newRate(a.wins[1], a.games[1], a.informative[1]),
		Forfeits: a.forfeits,
	}
}

func newRate(wins, games, informative int) Rate {
	r := Rate{Wins: wins, Games: games, Value: float64(wins) / float64(max(games, 1))}
	r.Low, r.High = stats.Wilson(r.Value, informative)
	return r
}
