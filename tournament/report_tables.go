package tournament

import (
	"fmt"

	"github.com/nimarena/nimarena/internal/prose"
)

// maxColumns is the most opponents that the report's crosstable shows.
const maxColumns = 30

func (r Result) matchTable() string {
	header := []string{"Player", "Wins", "Win rate (95%)", "Moving first", "Moving second"}
	if r.Exact {
		header[2] = "Win rate"
	}

	var rows [][]string
	for _, p := range r.Players {
		rows = append(rows, []string{
			p.Name, prose.Number(p.Overall.Wins), p.Overall.String(), p.First.String(), p.Second.String(),
		})
	}
	return prose.Table("l", header, rows)
}

func (r Result) standingsTable() string {
	header := []string{"Rank", "Player", "Elo", "95% interval", "Wins", "Games", "Win rate", "Forfeits"}
	footnote := ""

	var rows [][]string
	for _, p := range r.Players {
		if p.Rating.BestRank != p.Rating.WorstRank {
			footnote = "A range of ranks means that these games can't tell the player from its neighbours.\n"
		}

		rate := "-"
		if p.Overall.Games > 0 {
			rate = prose.Percent(p.Overall.Value)
		}
		rows = append(rows, []string{
			p.Rating.Ranks(), p.Name,
			prose.Signed(p.Rating.Elo), prose.Signed(p.Rating.Low) + " to " + prose.Signed(p.Rating.High),
			prose.Number(p.Overall.Wins), prose.Number(p.Overall.Games), rate, prose.Number(p.Forfeits.Total()),
		})
	}
	return prose.Table("rl", header, rows) + footnote
}

// Crosstable returns a row for each of r.Players, with its rate against each of some opponents.
// The opponents are given by their index in r.Players. Two players who did not meet get the zero Rate.
func (r Result) Crosstable(opponents []int) [][]Rate {
	rowOf := map[string]int{}
	table := make([][]Rate, len(r.Players))
	for i, p := range r.Players {
		rowOf[p.Name] = i
		table[i] = make([]Rate, len(opponents))
	}

	columnOf := map[string]int{}
	for column, opponent := range opponents {
		columnOf[r.Players[opponent].Name] = column
	}

	for _, m := range r.Matches {
		for side, p := range m.Players {
			if column, ok := columnOf[m.Players[1-side].Name]; ok {
				table[rowOf[p.Name]][column] = p.Overall
			}
		}
	}
	return table
}

func (r Result) crosstableText() string {
	// In a large gauntlet, only the games against the host are worth a column.
	hostOnly := r.Format == Gauntlet && len(r.Players) > maxColumns
	var opponents []int
	for i, p := range r.Players {
		if !hostOnly || p.Name == r.host() {
			opponents = append(opponents, i)
		}
	}

	title := "Wins of each row against each column"
	if len(opponents) > maxColumns {
		opponents = opponents[:maxColumns]
		title += fmt.Sprintf(" (the best %d; the JSON has all)", maxColumns)
	}

	header := []string{"", ""}
	for _, opponent := range opponents {
		header = append(header, fmt.Sprint(opponent+1))
	}

	var rows [][]string
	for i, rates := range r.Crosstable(opponents) {
		row := []string{fmt.Sprint(i + 1), r.Players[i].Name}
		for _, rate := range rates {
			if rate.Games == 0 {
				row = append(row, "-")
			} else {
				row = append(row, prose.Number(rate.Wins))
			}
		}
		rows = append(rows, row)
	}
	return title + ":\n" + prose.Table("rl", header, rows)
}
