package play

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

// These are the terminal's codes for text styles.
const (
	bold   = "1"
	dim    = "2"
	red    = "31"
	yellow = "33"
)

// paint returns text in one of the styles above, or unchanged if colour is off.
func (s *Session) paint(style, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// draw shows the board. On a terminal each row has its count, and the sticks
// that the last move took are drawn as crosses.
func (s *Session) draw(state []int, last nim.Move) {
	if !s.Terminal {
		s.printf("\n%v\n\n", nim.NewBoardOf(state...))
		return
	}

	rowDigits, countDigits := len(fmt.Sprint(len(state))), len(prose.Number(slices.Max(state)))
	s.printf("\n")
	for pile, size := range state {
		taken := 0
		if pile == last.Pile {
			taken = last.Take
		}

		sticks := s.paint(yellow, strings.Repeat(" |", min(size, nim.MaxDrawn)))
		if size > nim.MaxDrawn {
			sticks += " …"
		}

		// If there is no room for a cross for each stick taken, one cross has their number.
		if size+taken <= nim.MaxDrawn {
			sticks += s.paint(red, strings.Repeat(" ×", taken))
		} else if taken > 0 {
			sticks += s.paint(red, " ×"+prose.Number(taken))
		}

		count := fmt.Sprintf("%*s", countDigits+2, "("+prose.Number(size)+")")
		s.printf("  Row %*d  %s%s\n", rowDigits, pile+1, s.paint(dim, count), sticks)
	}
	s.printf("\n")
}
