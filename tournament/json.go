package tournament

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/nimarena/nimarena/nim"
)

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

type standingJSON struct {
	scoreJSON
	Elo      *float64         `json:"elo,omitempty"`
	EloCI    *[2]float64      `json:"elo_ci,omitempty"`
	Ranks    *[2]int          `json:"rank_range,omitempty"`
	Retired  bool             `json:"retired"`
	Unplayed int              `json:"unplayed"`
	Examples []ForfeitExample `json:"forfeit_examples"`
}

type pairsJSON struct {
	Pairs    [3]int   `json:"pairs"`
	PValue   float64  `json:"p_value"`
	Elo      *float64 `json:"elo_difference"`
	Repeated bool     `json:"repeated"`
}

type pairingJSON struct {
	Games   int          `json:"games"`
	Players [2]scoreJSON `json:"players"`
	pairsJSON
}

type resultJSON struct {
	Format    Format         `json:"format"`
	Seed      uint64         `json:"seed"`
	Rules     nim.Rules      `json:"rules"`
	Piles     []int          `json:"piles"`
	Starts    Starts         `json:"starts"`
	Games     int            `json:"games"`
	Abandoned int            `json:"abandoned"`
	Complete  bool           `json:"complete"`
	Players   []standingJSON `json:"players"`
	*pairsJSON
	Matches  []pairingJSON `json:"matches,omitempty"`
	SPRT     *SPRTResult   `json:"sprt,omitempty"`
	Lengths  *Lengths      `json:"lengths"`
	Verdict  string        `json:"verdict"`
	Warnings []Warning     `json:"warnings"`
}

// MarshalJSON writes what is undefined as null. A match has its one pairing's
// figures at the top level, and a tournament has them under "matches".
func (r Result) MarshalJSON() ([]byte, error) {
	out := resultJSON{
		Format: r.Format, Seed: r.Seed, Rules: r.Rules, Piles: r.Piles, Starts: r.Starts, Games: r.Games,
		Abandoned: r.Abandoned, Complete: r.Complete, SPRT: r.SPRT, Verdict: r.Verdict,
		Warnings: append([]Warning{}, r.Warnings...),
	}
	if r.Lengths.Games > 0 {
		out.Lengths = &r.Lengths
	}
	for _, p := range r.Players {
		s := standingJSON{scoreJSON: p.toJSON(), Retired: p.Retired, Unplayed: p.Unplayed,
			Examples: append([]ForfeitExample{}, p.Examples...)}
		rating := p.Rating
		if rating != nil {
			s.Elo, s.EloCI, s.Ranks = &rating.Elo, &[2]float64{rating.Low, rating.High}, &[2]int{rating.BestRank,
				rating.WorstRank}
		}
		out.Players = append(out.Players, s)
	}
	for _, m := range r.Matches {
		if r.Format == HeadToHead {
			out.pairsJSON = new(m.toJSON().pairsJSON)
		} else {
			out.Matches = append(out.Matches, m.toJSON())
		}
	}
	return json.Marshal(out)
}

// WriteJSON writes the [Event.Result] as indented JSON. It holds only one
// pairing in memory at a time, so it suits the largest round robin.
func (e *Event) WriteJSON(w io.Writer) error {
	summary, err := json.MarshalIndent(e.Summary(0), "", "  ")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	if e.setup.Format == RoundRobin {
		at := bytes.Index(summary, []byte("\n  \"lengths\":")) // the matches go before this
		fmt.Fprintf(out, "%s\n  \"matches\": [", summary[:at])
		separator := ""
		for who, t := range e.ledger.Tallies() {
			data, err := json.MarshalIndent(e.pairing(who, t).toJSON(), "    ", "  ")
			if err == nil {
				_, err = fmt.Fprintf(out, "%s\n    %s", separator, data)
			}
			if err != nil {
				return err
			}
			separator = ","
		}
		fmt.Fprint(out, "\n  ],")
		summary = summary[at:]
	}
	fmt.Fprintf(out, "%s\n", summary)
	return out.Flush()
}

func (m Pairing) toJSON() pairingJSON {
	scores := [2]scoreJSON{m.Players[0].toJSON(), m.Players[1].toJSON()}
	return pairingJSON{m.Games, scores, pairsJSON{m.Pairs, m.PValue, m.Elo, m.Repeated}}
}

func (s Score) toJSON() scoreJSON {
	out := scoreJSON{Name: s.Name, Games: s.Overall.Games, GamesFirst: &s.First.Games, Wins: s.Overall.Wins,
		WinsFirst:  s.First.Wins,
		WinsSecond: s.Second.Wins, Forfeits: s.Forfeits}
	out.WinRate, out.WinRateCI = s.Overall.toJSON()
	out.WinRateFirst, out.WinRateFirstCI = s.First.toJSON()
	out.WinRateSecond, out.WinRateSecondCI = s.Second.toJSON()
	return out
}

func (r Rate) toJSON() (*float64, *[2]float64) {
	if r.Games == 0 {
		return nil, nil
	}
	return &r.Value, &[2]float64{r.Low, r.High}
}
