package tournament

import (
	"encoding/json"
	"errors"
	"io"
	"iter"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/nimarena/nimarena/nim"
)

// resultJSON is the JSON of a [Result]. Its matches are a slice, or a stream when there may be millions.
type resultJSON[Matches any] struct {
	Format    Format     `json:"format"`
	Seed      uint64     `json:"seed"`
	Rules     nim.Rules  `json:"rules"`
	Piles     []int      `json:"piles"`
	Starts    Starts     `json:"starts"`
	Games     int        `json:"games"`
	Abandoned int        `json:"abandoned"`
	Complete  bool       `json:"complete"`
	Exact     bool       `json:"exact"`
	Players   []Standing `json:"players"`

	// A match repeats the figures of its one pairing here, where they are easy to find.
	*pairsJSON

	Matches  Matches     `json:"matches"`
	SPRT     *SPRTResult `json:"sprt,omitempty"`
	Lengths  *Lengths    `json:"lengths"`
	Verdict  string      `json:"verdict"`
	Warnings []Warning   `json:"warnings"`
}

func toResultJSON[Matches any](r *Result, matches Matches) resultJSON[Matches] {
	out := resultJSON[Matches]{
		Format: r.Format, Seed: r.Seed, Rules: r.Rules, Piles: r.Piles, Starts: r.Starts,
		Games: r.Games, Abandoned: r.Abandoned, Complete: r.Complete, Exact: r.Exact,
		Players: r.Players, Matches: matches, SPRT: r.SPRT,
		Verdict: r.Verdict, Warnings: append([]Warning{}, r.Warnings...),
	}

	if r.Format == HeadToHead && len(r.Matches) == 1 {
		out.pairsJSON = new(r.Matches[0].toJSON().pairsJSON)
	}
	if r.Lengths.Games > 0 {
		out.Lengths = &r.Lengths
	}
	return out
}

// MarshalJSON writes the JSON that the commands print. What is undefined is null.
func (r Result) MarshalJSON() ([]byte, error) { return json.Marshal(toResultJSON(&r, r.Matches)) }

// UnmarshalJSON reads what [Result.MarshalJSON] wrote.
func (r *Result) UnmarshalJSON(data []byte) error {
	in := resultJSON[[]Pairing]{pairsJSON: &pairsJSON{}}
	if err := json.Unmarshal(data, &in); err != nil || string(data) == "null" {
		return err
	}
	if len(in.Players) < 2 {
		return errors.New("the JSON is not the result of a match or a tournament: it has no players")
	}

	*r = Result{
		Format: in.Format, Seed: in.Seed, Rules: in.Rules, Piles: in.Piles, Starts: in.Starts,
		Games: in.Games, Abandoned: in.Abandoned, Complete: in.Complete, Exact: in.Exact,
		Players: in.Players, Matches: in.Matches, SPRT: in.SPRT,
		Verdict: in.Verdict, Warnings: append([]Warning(nil), in.Warnings...),
	}
	if in.Lengths != nil {
		r.Lengths = *in.Lengths
	}

	// A stored match may have its pairing only at the top level.
	if in.Format == HeadToHead && len(in.Matches) == 0 {
		scores := [2]Score{in.Players[0].Score, in.Players[1].Score}
		r.Matches = []Pairing{pairingJSON{in.Games, scores, *in.pairsJSON}.pairing()}
	}
	return nil
}

// WriteJSON writes the [Event.Result] as indented JSON. It holds only one
// pairing in memory at a time, so it suits the largest round robin.
func (e *Event) WriteJSON(w io.Writer) error {
	summary := e.Summary(0)
	matches := func(yield func(Pairing) bool) {
		for who, t := range e.scoreboard.Tallies() {
			if !yield(e.pairing(who, t, summary.Exact)) {
				return
			}
		}
	}

	// The standard encoder would hold the whole text in memory.
	out := jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.EscapeForHTML(true))
	return jsonv2.MarshalEncode(out, toResultJSON(summary, pairingStream(matches)))
}

// A pairingStream is a JSON array that is written as its pairings are made.
type pairingStream iter.Seq[Pairing]

// MarshalJSONTo implements [jsonv2.MarshalerTo].
func (s pairingStream) MarshalJSONTo(out *jsontext.Encoder) error {
	if err := out.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for pairing := range s {
		if err := jsonv2.MarshalEncode(out, pairing); err != nil {
			return err
		}
	}
	return out.WriteToken(jsontext.EndArray)
}
