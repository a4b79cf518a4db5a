package coach

import (
	"fmt"
	"math"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

const (
	widestCrosstable = 30
	width            = 80
)

// Result writes the report of a match or a tournament.
func Result(r *tournament.Result) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s at %v\n%s. Seed %d.\n\n", Title(r), r.Rules, Schedule(r), r.Seed)
	if r.Format == tournament.HeadToHead {
		var rows [][]string
		for _, p := range r.Players {
			rows = append(rows, []string{p.Name, prose.Number(p.Overall.Wins), Rate(p.Overall), Rate(p.First),
				Rate(p.Second)})
		}
		b.WriteString(prose.Table("l", []string{"Player", "Wins", "Win rate (95%)", "Moving first", "Moving second"}, rows) +
			"\n")
	} else {
		b.WriteString(standings(r) + "\n" + crosstable(r) + "\n")
	}
	for _, line := range Facts(r) {
		b.WriteString(line + "\n")
	}
	for _, p := range r.Players {
		if p.Forfeits.Total() > 0 {
			fmt.Fprintf(&b, "\n%s\n", Forfeits(p))
		}
		for _, f := range p.Examples {
			fmt.Fprintf(&b, "  Game %d, against %s: %s\n", f.Game, f.Opponent, Forfeit(&f.Forfeit))
			if f.Output != "" {
				b.WriteString(prose.Indent(f.Output, "    > ") + "\n")
			}
		}
	}
	for _, w := range r.Warnings {
		fmt.Fprintf(&b, "\n%s\n", prose.Wrap(fmt.Sprintf("Warning (%s): %s", w.Kind, w.Text), width))
	}
	return b.String() + "\n" + r.Verdict + "\n"
}

// MostCompared is how many players a page or a table needs the pairings of.
const MostCompared = 150

// Title names an event.
func Title(r *tournament.Result) string {
	switch r.Format {
	case tournament.HeadToHead:
		return r.Players[0].Name + " vs " + r.Players[1].Name
	case tournament.Gauntlet:
		return fmt.Sprintf("Gauntlet of %s against %s", r.Matches[0].Players[0].Name,
			prose.Count(len(r.Matches), "player"))
	default:
		return "Round robin of " + prose.Count(len(r.Players), "player")
	}
}

// Schedule says how many games were played, and from where.
func Schedule(r *tournament.Result) string {
	piles := prose.Piles(r.Piles)
	return prose.Count(r.Games, "game") + " from " + map[tournament.Starts]string{
		tournament.FixedStarts: piles, tournament.RandomStarts: "random starts within " + piles,
		tournament.AllStarts: "all starts within " + piles, tournament.ListedStarts: "a list of starts",
	}[r.Starts]
}

// Facts returns the figures that no table holds, a sentence each.
func Facts(r *tournament.Result) (lines []string) {
	if r.Format == tournament.HeadToHead {
		m := r.Matches[0]
		a, b := m.Players[0].Name, m.Players[1].Name
		lines = append(lines, fmt.Sprintf("Pairs with seats swapped: %s won both games in %s, %s in %s, and %s split.",
			a, prose.Number(m.Pairs[2]), b, prose.Number(m.Pairs[0]), prose.Number(m.Pairs[1])))
		test := "Exact sign test on the pairs"
		if m.Repeated {
			test += ", counting each start once"
		}
		t := r.SPRT
		switch {
		case t != nil:
			lines = append(lines, fmt.Sprintf("SPRT of %s's lead, %g against %g Elo: log-likelihood ratio %g; it "+
				"stops at %.2f or %.2f.",
				a, t.Elo1, t.Elo0, float64(int64(math.Round(t.LLR*100)))/100, -t.Bound, t.Bound))
		case m.PValue < 0.0001:
			lines = append(lines, test+": p < 0.0001.")
		default:
			lines = append(lines, fmt.Sprintf("%s: p = %.3g.", test, m.PValue))
		}
		if m.Elo != nil {
			lines = append(lines, fmt.Sprintf("%s's Elo against %s: %s.", a, b, Elo(*m.Elo)))
		}
	}
	l := r.Lengths
	if l.Games > 0 {
		lines = append(lines, fmt.Sprintf("Moves in a game played to the end: %.1f on average, from %s to %s.", l.Mean,
			prose.Number(l.Min), prose.Number(l.Max)))
	}
	forfeits := 0
	for _, p := range r.Players {
		forfeits += p.Forfeits.Total()
	}
	if forfeits == 0 && r.Games > 0 {
		lines = append(lines, "Every move was legal, and no game was forfeited.")
	}
	return lines
}

// Forfeits sums up a player's forfeits.
func Forfeits(p tournament.Standing) string {
	f := p.Forfeits
	return fmt.Sprintf("%s forfeited %s: %s illegal, %s crash, %s timeout.",
		p.Name, prose.Count(f.Total(), "game"), prose.Number(f.Illegal), prose.Number(f.Crash), prose.Number(f.Timeout))
}

// Forfeit says on one line what happened, and where.
func Forfeit(f *tournament.Forfeit) string {
	answer := ""
	if f.Answer != nil {
		answer = ", answering " + prose.Piles(f.Answer)
	}
	return fmt.Sprintf("%s in %s%s: %s", f.Kind, prose.Piles(f.State), answer, f.Reason)
}

func standings(r *tournament.Result) string {
	var rows [][]string
	tied := false
	for _, p := range r.Players {
		tied = tied || p.Rating.BestRank != p.Rating.WorstRank
		rate := "-"
		if p.Overall.Games > 0 {
			rate = prose.Percent(p.Overall.Value)
		}
		rows = append(rows, []string{
			Ranks(p.Rating), p.Name, Elo(p.Rating.Elo), Elo(p.Rating.Low) + " to " + Elo(p.Rating.High),
			prose.Number(p.Overall.Wins), prose.Number(p.Overall.Games), rate, prose.Number(p.Forfeits.Total()),
		})
	}
	s := prose.Table("rl", []string{"Rank", "Player", "Elo", "95% interval", "Wins", "Games", "Win rate", "Forfeits"}, rows)
	if tied {
		s += "A range of ranks means that these games can't tell the player from its neighbours.\n"
	}
	return s
}

// Cross returns each player's rate against the players at some places in the standings.
func Cross(r *tournament.Result, columns []int) [][]tournament.Rate {
	rowOf, columnOf := map[string]int{}, map[string]int{}
	cross := make([][]tournament.Rate, len(r.Players))
	for i, p := range r.Players {
		rowOf[p.Name] = i
		cross[i] = make([]tournament.Rate, len(columns))
	}
	for column, place := range columns {
		columnOf[r.Players[place].Name] = column
	}
	for _, m := range r.Matches {
		for side, p := range m.Players {
			column, shown := columnOf[m.Players[1-side].Name]
			if shown {
				cross[rowOf[p.Name]][column] = p.Overall
			}
		}
	}
	return cross
}

func crosstable(r *tournament.Result) string {
	title := "Wins of each row against each column"
	header := []string{"", ""}
	var columns []int
	for i, p := range r.Players {
		if r.Format == tournament.Gauntlet && len(r.Players) > widestCrosstable &&
			p.Name != r.Matches[0].Players[0].Name {
			continue
		}
		if len(columns) == widestCrosstable {
			title += fmt.Sprintf(" (the best %d; --json and --html have more)", widestCrosstable)
			break
		}
		header, columns = append(header, fmt.Sprint(i+1)), append(columns, i)
	}
	var rows [][]string
	for i, rates := range Cross(r, columns) {
		row := []string{fmt.Sprint(i + 1), r.Players[i].Name}
		for j := range columns {
			cell := "-"
			if rates[j].Games > 0 {
				cell = prose.Number(rates[j].Wins)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return title + ":\n" + prose.Table("rl", header, rows)
}
