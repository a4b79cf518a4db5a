package tournament

import (
	"encoding/json"
	"math"
)

// A Score, a Standing and a Pairing have the same JSON alone as they have inside a Result.

type scoreJSON struct {
	Name            string      `json:"name"`
	Games           int         `json:"games"`
	GamesFirst      *int        `json:"games_first"`
	Wins            int         `json:"wins"`
	WinsFirst       int         `json:"wins_first"`
	WinsSecond      int         `json:"wins_second"`
	WinRate         *float64    `json:"win_rate"`
	WinRateCI       *[2]float64 `json:"win_rate_ci"`
	WinRateFirst    *float64    `json:"win_rate_first"`
	WinRateFirstCI  *[2]float64 `json:"win_rate_first_ci"`
	WinRateSecond   *float64    `json:"win_rate_second"`
	WinRateSecondCI *[2]float64 `json:"win_rate_second_ci"`
	Forfeits        Forfeits    `json:"forfeits"`
}

// MarshalJSON writes the score as it stands in a result.
func (s Score) MarshalJSON() ([]byte, error) { return json.Marshal(s.toJSON()) }

// UnmarshalJSON reads what [Score.MarshalJSON] wrote.
func (s *Score) UnmarshalJSON(data []byte) error {
	var in scoreJSON
	err := json.Unmarshal(data, &in)
	*s = in.score()
	return err
}

func (s Score) toJSON() scoreJSON {
	out := scoreJSON{
		Name: s.Name, Games: s.Overall.Games, GamesFirst: &s.First.Games,
		Wins: s.Overall.Wins, WinsFirst: s.First.Wins, WinsSecond: s.Second.Wins,
		Forfeits: s.Forfeits,
	}
	out.WinRate, out.WinRateCI = s.Overall.toJSON()
	out.WinRateFirst, out.WinRateFirstCI = s.First.toJSON()
	out.WinRateSecond, out.WinRateSecondCI = s.Second.toJSON()
	return out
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

// gamesFirst works the count out from the rates if a stored result lacks it.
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

// toJSON returns nil for a rate with no games, which is undefined.
func (r Rate) toJSON() (value *float64, interval *[2]float64) {
	if r.Games == 0 {
		return nil, nil
	}
	return &r.Value, &[2]float64{r.Low, r.High}
}

func rateOf(wins, games int, value *float64, interval *[2]float64) Rate {
	if value == nil || interval == nil {
		return newRate(wins, games, games)
	}
	return Rate{Wins: wins, Games: games, Value: *value, Low: interval[0], High: interval[1]}
}

type standingJSON struct {
	scoreJSON
	Elo      *float64         `json:"elo,omitempty"`
	EloCI    *[2]float64      `json:"elo_ci,omitempty"`
	Ranks    *[2]int          `json:"rank_range,omitempty"`
	Retired  bool             `json:"retired"`
	Unplayed int              `json:"unplayed"`
	Examples []ForfeitExample `json:"forfeit_examples"`
}

// MarshalJSON writes the standing as it stands in a result.
func (s Standing) MarshalJSON() ([]byte, error) {
	out := standingJSON{
		scoreJSON: s.toJSON(), Retired: s.Retired, Unplayed: s.Unplayed,
		Examples: append([]ForfeitExample{}, s.Examples...),
	}

	if r := s.Rating; r != nil {
		out.Elo = &r.Elo
		out.EloCI = &[2]float64{r.Low, r.High}
		out.Ranks = &[2]int{r.BestRank, r.WorstRank}
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads what [Standing.MarshalJSON] wrote.
func (s *Standing) UnmarshalJSON(data []byte) error {
	var in standingJSON
	err := json.Unmarshal(data, &in)

	*s = Standing{
		Score: in.score(), Retired: in.Retired, Unplayed: in.Unplayed,
		Examples: append([]ForfeitExample(nil), in.Examples...),
	}

	if in.Elo != nil && in.EloCI != nil && in.Ranks != nil {
		s.Rating = &Rating{
			Elo: *in.Elo, Low: in.EloCI[0], High: in.EloCI[1], BestRank: in.Ranks[0], WorstRank: in.Ranks[1],
		}
	}
	return err
}

type pairingJSON struct {
	Games   int      `json:"games"`
	Players [2]Score `json:"players"`
	pairsJSON
}

type pairsJSON struct {
	Pairs    [3]int   `json:"pairs"`
	PValue   float64  `json:"p_value"`
	Elo      *float64 `json:"elo_difference"`
	Repeated bool     `json:"repeated"`
}

// MarshalJSON writes the pairing as it stands in a result.
func (p Pairing) MarshalJSON() ([]byte, error) { return json.Marshal(p.toJSON()) }

// UnmarshalJSON reads what [Pairing.MarshalJSON] wrote.
func (p *Pairing) UnmarshalJSON(data []byte) error {
	var in pairingJSON
	err := json.Unmarshal(data, &in)
	*p = in.pairing()
	return err
}

func (p Pairing) toJSON() pairingJSON {
	return pairingJSON{p.Games, p.Players, pairsJSON{p.Pairs, p.PValue, p.Elo, p.Repeated}}
}

func (p pairingJSON) pairing() Pairing {
	return Pairing{
		Players: p.Players, Games: p.Games, Pairs: p.Pairs, PValue: p.PValue, Elo: p.Elo, Repeated: p.Repeated,
	}
}
