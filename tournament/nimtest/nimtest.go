// Package nimtest checks a player from its author's own tests, and has
// deliberately faulty players for testing code that runs players.
//
//	func TestMine(t *testing.T) { nimtest.RequirePerfect(t, NewMine) }
package nimtest

import (
	"context"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/judge"
)

// T is the part of [testing.TB] that the checks use.
type T interface {
	Helper()
	Context() context.Context
	Fatalf(format string, args ...any)
}

// RequireLegal fails the test, with the smallest position that shows it, if
// the player makes an illegal move, panics or overruns its time. It checks
// under each of configs; with none, misère Nim within 1 2 3 4 5.
func RequireLegal[P players.NimPlayer](t T, construct func() P, configs ...judge.Config) {
	t.Helper()
	require(t, construct, configs, "makes a move that would forfeit a game", func(r *judge.Report) bool {
		return r.FirstFault == nil
	})
}

// RequirePerfect is [RequireLegal], and also fails if the player lets a won position go.
func RequirePerfect[P players.NimPlayer](t T, construct func() P, configs ...judge.Config) {
	t.Helper()
	require(t, construct, configs, "is not perfect", (*judge.Report).Flawless)
}

// RequireBeatsRandom fails the test unless the player beats Random more than half the time, over both seats.
// A forfeit counts as a lost game. It takes the same arguments as [RequireLegal].
func RequireBeatsRandom[P players.NimPlayer](t T, construct func() P, configs ...judge.Config) {
	t.Helper()
	require(t, construct, configs, "has not shown that it beats Random", func(r *judge.Report) bool {
		return r.VsRandom != nil && r.VsRandom.Beats == judge.Yes
	})
}

func require[P players.NimPlayer](t T, construct func() P, configs []judge.Config, complaint string,
	passes func(*judge.Report) bool) {
	t.Helper()
	if len(configs) == 0 {
		configs = []judge.Config{{}}
	}

	for _, cfg := range configs {
		r, err := judge.Check(t.Context(), cfg, construct)
		if err != nil {
			t.Fatalf("nimtest: %v", err)
		} else if !passes(r) {
			t.Fatalf("nimtest: the player %s\n%v", complaint, r)
		}
	}
}
