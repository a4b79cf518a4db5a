package examine

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

func TestOnlyABadAnswerPointsToTheAnswersForm(t *testing.T) {
	details := external.Details{Call: "move(piles)", Answer: "piles"}

	crash := callNote(details, &tournament.Forfeit{Kind: tournament.Crash})
	assert.Contains(t, crash, "--call")
	assert.NotContains(t, crash, "--answer")
	assert.Contains(t, callNote(details, &tournament.Forfeit{Kind: tournament.Illegal}), "--answer")
}
