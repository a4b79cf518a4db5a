package tournament

import (
	"encoding/json"
	"errors"
	"math"
)

// UnmarshalJSON reads what [Result.MarshalJSON] wrote.
func (r *Result) UnmarshalJSON(data []byte) error {
	var in resultJSON
	var match pairsJSON
	in.pairsJSON = &match
	if err := json.Unmarshal(data, &in); err != nil || string(data) == "null" {
		return err
	}
	if len(in.Players) < 2 {
		return errors.New("the JSON is no result of a match or a tournament: it lacks the players")
	}
	*r = Result{
		Format: in.Format, Seed: in.Seed, Rules: in.Rules, Piles: in.Piles, Starts: in.Starts, Games: in.Games,
		Abandoned: in.Abandoned, Complete: in.Complete, SPRT: in.SPRT, Verdict: in.Verdict,
		Warnings: append([]Warning(nil), in.Warnings...),
	}
	if in.Lengths != nil {
		r.Lengths = *in.Lengths
	}
	for _, p := range in.Players {
		r.Players = append(r.Players, p.standing())
	}
	if in.Format == HeadToHead {
		in.Matches = []pairingJSON{{in.Games, [2]scoreJSON{in.Players[0].scoreJSON, in.Players[1].scoreJSON}, match}}
	}
	for _, m := range in.Matches {
		r.Matches = append(r.Matches, Pairing{
			Players: [2]Score{m.Players[0].score(), m.Players[1].score()},
			Games:   m.Games, Pairs: m.Pairs, PValue: m.PValue, Elo: m.Elo, Repeated: m.Repeated,
		})
	}
	return nil
}

func (p standingJSON) standing() Standing {
	s := Standing{Score: p.score(), Retired: p.Retired, Unplayed: p.Unplayed}
	s.Examples = append(s.Examples, p.Examples...)
	if p.Elo != nil && p.EloCI != nil && p.Ranks != nil {
		s.Rating = &Rating{Elo: *p.Elo, Low: p.EloCI[0], High: p.EloCI[1], BestRank: p.Ranks[0], WorstRank: p.Ranks[1]}
	}
	return s
}

func (s scoreJSON) score() Score {
	first := s.gamesFirst()
	return Score{
		Name:     s.Name,
		Overall:  rateOf(s.Wins, s.Games, s.WinRate, s.WinRateCI),
		First:    rateOf(s.WinsFirst, first, s.WinRateFirst, s.WinRateFirstCI),
		Second:   rateOf(s.WinsSecond, s.Games-first, s.WinRateSecond, s.WinRateSecondCI),
		Forfeits: s.Forfeits,
	}
}

// gamesFirst works the count out from the rates, for JSON from a release that did not write it.
func (s scoreJSON) gamesFirst() int {
	switch {
	case s.GamesFirst != nil:
		return *s.GamesFirst
	case s.WinRateFirst != nil && *s.WinRateFirst > 0:
		return int(math.Round(float64(s.WinsFirst) / *s.WinRateFirst))
	case s.WinRateSecond != nil && *s.WinRateSecond > 0:
		return s.Games - int(math.Round(float64(s.WinsSecond) / *s.WinRateSecond))
	}
	return s.Games / 2
}

func rateOf(wins, games int, value *float64, interval *[2]float64) Rate {
	if value == nil || interval == nil {
		return newRate(wins, games, games)
	}
	return Rate{Wins: wins, Games: games, Value: *value, Low: interval[0], High: interval[1]}
}
