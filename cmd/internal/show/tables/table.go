// Package tables writes results as text for a terminal.
package tables

import (
	"fmt"
	"math"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

// Render lines up rows under a header by their width on screen. Each letter of
// align, l or r, is one column's; further columns go right.
func Render(align string, header []string, rows [][]string) string {
	t := table.NewWriter()
	style := table.StyleDefault
	style.Options = table.OptionsNoBordersAndSeparators
	style.Box.PaddingLeft, style.Box.PaddingRight = "", "  "
	style.Format.Header = text.FormatDefault
	t.SetStyle(style)
	t.SuppressTrailingSpaces()
	var columns []table.ColumnConfig
	for i := range header {
		side := text.AlignRight
		if i < len(align) && align[i] == 'l' {
			side = text.AlignLeft
		}
		columns = append(columns, table.ColumnConfig{Number: i + 1, Align: side, AlignHeader: side})
	}
	t.SetColumnConfigs(columns)
	cells := func(row []string) (all table.Row) {
		for _, cell := range row {
			all = append(all, cell)
		}
		return all
	}
	t.AppendHeader(cells(header))
	for _, row := range rows {
		t.AppendRow(cells(row))
	}
	return t.Render() + "\n"
}

// Rate writes a win rate with its interval.
func Rate(r tournament.Rate) string {
	if r.Games == 0 {
		return "-"
	}
	return fmt.Sprintf("%s (%s-%s)", prose.Percent(r.Value), strings.TrimSuffix(prose.Percent(r.Low), "%"),
		strings.TrimSuffix(prose.Percent(r.High), "%"))
}

// Elo writes a rating to the nearest point, with its sign unless it is 0.
func Elo(elo float64) string {
	n := int(math.Round(elo))
	if n != 0 {
		return fmt.Sprintf("%+d", n)
	}
	return "0"
}

// Ranks writes "2", or "2-4" for a player who can't be told from others.
func Ranks(r *tournament.Rating) string {
	if r.BestRank == r.WorstRank {
		return fmt.Sprint(r.BestRank)
	}
	return fmt.Sprintf("%d-%d", r.BestRank, r.WorstRank)
}
