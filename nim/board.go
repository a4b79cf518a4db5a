package nim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxDrawn is the most sticks that fit, drawn, on a line of 80 columns.
// A larger pile is shown as a number.
const MaxDrawn = 30

// A Board is a state as a person sees it, with rows that count from 1.
type Board struct {
	rows []int
}

// NewBoard returns three rows of n sticks. A negative n counts as 0.
func NewBoard(n int) *Board { return NewBoardOf(n, n, n) }

// NewBoardOf returns a board with a row of each size. A negative size counts as 0.
func NewBoardOf(sizes ...int) *Board {
	rows := make([]int, len(sizes))
	for i, size := range sizes {
		rows[i] = max(size, 0)
	}
	return &Board{rows}
}

// RemoveSticks takes count sticks from a row. On a bad row or count it
// returns the error of [Rules.CheckMove] and removes nothing.
func (b *Board) RemoveSticks(row, count int) error {
	next, err := Rules{}.Apply(b.rows, Move{Pile: row - 1, Take: count})
	if err == nil {
		b.rows = next
	}
	return err
}

// IsEmpty reports whether no stick is left.
func (b *Board) IsEmpty() bool { return IsEmpty(b.rows) }

// State returns a copy of the row sizes.
func (b *Board) State() []int { return slices.Clone(b.rows) }

// String draws a line such as "Row 1: | | |" for each row, with no newline
// after the last. A row too long for a line shows its count.
func (b *Board) String() string {
	width := len(strconv.Itoa(len(b.rows)))
	lines := make([]string, len(b.rows))
	for i, size := range b.rows {
		sticks := fmt.Sprintf(" %d sticks", size)
		if size <= MaxDrawn {
			sticks = strings.Repeat(" |", size)
		}
		lines[i] = fmt.Sprintf("Row %*d:%s", width, i+1, sticks)
	}
	return strings.Join(lines, "\n")
}
