package play

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/nim"
)

func TestTheTerminalBoard(t *testing.T) {
	var out strings.Builder
	s := &Session{Out: &out, Terminal: true}
	s.draw([]int{1, 10}, nim.Move{Pile: 0, Take: 2})
	assert.Equal(t, "\n  Row 1   (1) | × ×\n  Row 2  (10) | | | | | | | | | |\n\n", out.String())
	s.Colour = true
	s.draw([]int{1}, nim.Move{Take: 1000})
	assert.Contains(t, out.String(), "\x1b[31m ×1,000\x1b[0m")
}
