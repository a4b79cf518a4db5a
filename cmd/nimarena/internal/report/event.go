package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

const (
	maxBars       = 24
	maxForfeiters = 100 // the number of players whose forfeits are shown with their output
)

// MaxCompared is the number of players in the crosstable. A page needs no pairings of lower-ranked players.
const MaxCompared = 150

type eventBody struct {
	*tournament.Result
	IsMatch    bool
	Facts      []string
	Spans      []span  // one for each player
	Middle     float64 // where 0 Elo, or a rate of a half, lies on the spans' scale
	Heat       [][]cell
	Bars       []bar
	Forfeiters []tournament.Standing
	Replays    []replay
	Opening    int  // the replay that is shown first
	TooLarge   bool // whether some games were too large to replay
}

// A span is an estimate and its interval, in percent of a common scale.
type span struct{ Low, Width, At float64 }

// A cell is one player's record against another, in the crosstable.
type cell struct {
	Wins, Losses int
	Percent      string // empty if they did not meet
	Shade        int    // 0 to 6
}

// A bar is one row of the histogram of game lengths.
type bar struct {
	Label string
	Games int
	Share float64
}

// Event returns the page for a match or a tournament.
func Event(r *tournament.Result, highlights *Highlights, command string, audience Audience) Page {
	title := r.Title()
	facts := r.Statistics()
	if audience.Aliases != nil || audience.Top > 0 {
		entered := len(r.Players)
		r, highlights = audience.redact(r, highlights)
		command = ""
		title = "Tournament of " + prose.Count(entered, "player")
		if len(r.Players) < entered {
			title += fmt.Sprintf(": the top %d", len(r.Players))
		}
		if r.Format == tournament.HeadToHead {
			title = r.Title()
			facts = r.Statistics()
		}
	}

	b := eventBody{
		Result: r, IsMatch: r.Format == tournament.HeadToHead, Facts: facts,
		Bars: lengthBars(r.Lengths), Replays: highlights.choose(r), TooLarge: highlights.tooLarge,
	}
	b.Opening = max(slices.IndexFunc(b.Replays, func(r replay) bool { return len(r.Moves) > 0 }), 0)
	b.Spans, b.Middle = spans(r.Players)
	if !b.IsMatch && len(r.Matches) > 0 && r.Games > 0 {
		b.Heat = heat(r)
	}

	for _, p := range r.Players {
		if p.Forfeits.Total() == 0 {
			continue
		}
		if len(b.Forfeiters) >= maxForfeiters {
			p.Examples = nil
		}
		b.Forfeiters = append(b.Forfeiters, p)
	}

	return Page{
		Title: title, Verdict: r.Verdict, Rules: r.Rules, Scope: r.Schedule(), Seed: r.Seed,
		Command: command, Body: b, kind: "event", scripts: []string{"sort.js", "viewer.js"},
	}
}

// spans places the players' ratings on a common scale. In a match it places their win rates.
func spans(players []tournament.Standing) (all []span, middle float64) {
	low, high := 0.0, 1.0
	middle = 0.5
	for _, p := range players {
		if p.Rating != nil {
			low, high, middle = min(low, p.Rating.Low), max(high, p.Rating.High), 0
		}
	}

	place := func(x float64) float64 { return round(100 * (x - low) / (high - low)) }
	for _, p := range players {
		from, at, to := p.Overall.Low, p.Overall.Value, p.Overall.High
		if p.Rating != nil {
			from, at, to = p.Rating.Low, p.Rating.Elo, p.Rating.High
		}
		all = append(all, span{place(from), round(place(to) - place(from)), place(at)})
	}
	return all, place(middle)
}

// heat returns the cells of the crosstable, which the page shades as a heat map.
func heat(r *tournament.Result) (rows [][]cell) {
	n := min(len(r.Players), MaxCompared)
	columns := make([]int, n)
	for i := range columns {
		columns[i] = i
	}

	for _, rates := range r.Crosstable(columns)[:n] {
		row := make([]cell, n)
		for j, rate := range rates[:n] {
			row[j] = cellOf(rate)
		}
		rows = append(rows, row)
	}
	return rows
}

// cellOf rounds a win rate. It shows 0 or 100 only for a player who lost or won every game.
func cellOf(rate tournament.Rate) cell {
	percent := math.Round(100 * rate.Value)
	c := cell{Wins: rate.Wins, Losses: rate.Games - rate.Wins, Shade: int(math.Round(6 * percent / 100))}
	switch {
	case rate.Games == 0:
	case percent == 0 && c.Wins > 0:
		c.Percent = "<1"
	case percent == 100 && c.Losses > 0:
		c.Percent = ">99"
	default:
		c.Percent = fmt.Sprint(percent)
	}
	return c
}

func lengthBars(l tournament.Lengths) []bar {
	if l.Games == 0 {
		return nil
	}

	step := (l.Max-l.Min)/maxBars + 1
	bars, tallest := make([]bar, (l.Max-l.Min)/step+1), 0
	for _, c := range l.Counts {
		b := &bars[(c.Moves-l.Min)/step]
		b.Games += c.Games
		tallest = max(tallest, b.Games)
	}

	for i := range bars {
		from := l.Min + i*step
		bars[i].Label = prose.Number(from)
		if step > 1 {
			bars[i].Label = fmt.Sprintf("%s–%s", bars[i].Label, prose.Number(from+step-1))
		}
		bars[i].Share = round(100 * float64(bars[i].Games) / float64(tallest))
	}
	return bars
}
