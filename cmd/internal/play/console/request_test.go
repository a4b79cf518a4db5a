package console

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/nim"
)

func TestParseMove(t *testing.T) {
	for _, line := range []string{"3 2", "3,2", "take 2 from row 3", "take 2 sticks from row 3.", "2 from 3"} {
		assert.Equal(t, []int{3, 2}, parseMove(line), line)
	}
	assert.Nil(t, parseMove("take two from row 3"))
}

func FuzzParseMove(f *testing.F) {
	f.Add("take 2 from row 3")
	f.Fuzz(func(t *testing.T, line string) {
		numbers := parseMove(line)
		if len(numbers) == 2 && numbers[0] > 0 && numbers[1] > 0 {
			assert.Equal(t, numbers, parseMove(fmt.Sprint(nim.Move{Pile: numbers[0] - 1, Take: numbers[1]})))
		}
	})
}
