package nimtest_test

import (
	"testing"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

// NewMine stands for the constructor of a user's player.
func NewMine() players.NimPlayer { return players.NewMyPlayer() }

// The manual shows this test.
func TestMine(t *testing.T) { nimtest.RequirePerfect(t, NewMine) }
