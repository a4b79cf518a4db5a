package prose

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumbers(t *testing.T) {
	assert.Equal(t, "1,234,567 games, 1 game, -123", Count(1234567, "game")+", "+Count(1, "game")+", "+Number(-123))
	for rate, want := range map[float64]string{0: "0.0%", 1: "100.0%", 0.5: "50.0%", 0.99999: "99.999%", 0.00002: "0.002%", 1e-12: "<0.000001%"} {
		assert.Equal(t, want, Percent(rate))
	}
}

func TestWrapLeavesCommandsWhole(t *testing.T) {
	assert.Equal(t, "aa b\ncc\n  dd  ee ff", Wrap("aa  b cc\n  dd  ee ff", 4))
	assert.Equal(t, "see\n/a/long/path", Wrap("see /a/long/path", 4))
}
