package cli

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestStatusCountsOnlyThisRun(t *testing.T) {
	assert.Equal(t, "3,000/93,000 games, 1,000/s, 1m30s left", progressStatus("games", 3000, 93_000, 1000, 2*time.Second))
	assert.Equal(t, "5/9 games", progressStatus("games", 5, 9, 5, time.Second))
}
