package prose

import (
	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// Table lines up rows under a header by their width on screen. Each letter of
// align, l or r, is one column's; further columns go right.
func Table(align string, header []string, rows [][]string) string {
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
