package nimtest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

type spy struct {
	*testing.T
	failure string
}

func (s *spy) Fatalf(format string, args ...any) { s.failure += fmt.Sprintf(format, args...) }

func TestRequire(t *testing.T) {
	nimtest.RequirePerfect(t, players.NewGenius, judge.Config{}, judge.Config{Rules: nim.Rules{Normal: true, MaxTake: 2}})
	nimtest.RequireLegal(t, players.NewTakeOne)

	s := &spy{T: t}
	nimtest.RequirePerfect(s, players.NewTakeOne)
	assert.Contains(t, s.failure, "with a mistake: 0 0 0 0 3")
	nimtest.RequirePerfect(s, nimtest.NewWrongEnding)
	assert.Contains(t, s.failure, "Diagnosis: normal-play")
	nimtest.RequireLegal(s, nimtest.NewPanicker)
	assert.Contains(t, s.failure, "with a fault: 0 0 0 0 1")
	nimtest.RequireLegal(s, players.NewGenius, judge.Config{Piles: []int{0}})
	assert.Contains(t, s.failure, "every pile is empty")
}

func TestRequireBeatsRandom(t *testing.T) {
	nimtest.RequireBeatsRandom(t, players.NewTakeOne)
	nimtest.RequireBeatsRandom(t, func() *players.Genius { return players.NewFallibleGenius(0.7, 1) })

	for _, construct := range []func() players.NimPlayer{
		nimtest.NewPasser, nimtest.NewWrongEnding, func() players.NimPlayer { return players.NewRandom(1) },
	} {
		s := &spy{T: t}
		nimtest.RequireBeatsRandom(s, construct)
		assert.Contains(t, s.failure, "has not shown that it beats Random")
	}
}

func Example() {
	game, _ := tournament.Play(context.Background(), tournament.GameConfig{}, nimtest.NewPasser(), players.NewGenius())
	fmt.Println(game.Forfeit.Kind, "-", game.Forfeit.Reason)
	// Output: illegal - nothing taken: a move takes at least 1 stick
}
