package judge_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

var misere, normal = nim.Rules{}, nim.Rules{Normal: true}

func check(t testing.TB, cfg judge.Config, move func([]int) []int) *judge.Report {
	t.Helper()
	r, err := judge.Check(t.Context(), cfg, testkit.Always(players.Func("Bot", move)))
	require.NoError(t, err)
	return r
}

func takeOne(state []int) []int { return players.NewTakeOne().Move(state) }

func firstMove(rules nim.Rules) func([]int) []int {
	return func(state []int) []int {
		next, _ := rules.Apply(state, slices.Collect(rules.Moves(state))[0])
		return next
	}
}

// strategy plays perfectly for rules, and calls whenLost where that finds nothing.
func strategy(rules nim.Rules, whenLost func([]int) []int) func([]int) []int {
	return func(state []int) []int {
		if m, ok := rules.WinningMove(state); ok {
			state[m.Pile] -= m.Take
			return state
		}
		return whenLost(state)
	}
}

var perfect = strategy(misere, takeOne)

// except plays perfectly, but for where.
func except(where func([]int) bool, move func([]int) []int) func([]int) []int {
	return func(state []int) []int {
		if where(state) {
			return move(state)
		}
		return perfect(state)
	}
}

func pass(state []int) []int { return state }
func crash([]int) []int      { panic("oops") }

func kinds(r *judge.Report) (all []string) {
	for _, d := range r.Diagnoses {
		all = append(all, d.Kind)
	}
	return all
}

func TestReferenceValues(t *testing.T) {
	r := check(t, judge.Config{}, takeOne)
	assert.Equal(t, []int{719, 719, 611, 109}, []int{r.Positions, r.Legal, r.WinningPositions, r.Correct})
	assert.True(t, r.Exhaustive && r.Deterministic && r.VsRandom.Exact)
	assert.Nil(t, r.FirstFault)
	assert.Equal(t, [][]int{{0, 0, 0, 0, 3}, {0, 0, 0, 0, 2}, {0, 0, 0, 0, 1}}, append([][]int{r.FirstMistake.State, r.FirstMistake.Played}, r.FirstMistake.Winning...))
	assert.InDeltaSlice(t, []float64{0.566995, 0.562824}, []float64{r.VsRandom.First, r.VsRandom.Second}, 1e-6)
	assert.Equal(t, judge.Yes, r.VsRandom.Beats)

	r = check(t, judge.Config{}, strategy(normal, takeOne))
	assert.Equal(t, 451, r.Correct)
	assert.Equal(t, []int{0, 0, 0, 0, 2}, r.FirstMistake.State)
	assert.Equal(t, judge.No, r.VsRandom.Beats)
}

func allVariants() []nim.Rules { return slices.Concat(testkit.Variants(), testkit.TakeVariants(8)) }

func TestExactWinRateAgreesWithBruteForce(t *testing.T) {
	for _, rules := range allVariants() {
		piles := []int{3, 0, 12, 4}
		r, err := judge.Check(t.Context(), judge.Config{Rules: rules, Piles: piles}, players.NewMyPlayer)
		require.NoError(t, err)
		solver := testkit.NewSolver(rules)
		assert.InDelta(t, 1-solver.LeastLoss(piles), r.VsRandom.First, 1e-12, "%v", rules)
		assert.InDelta(t, 1-solver.LossAfter(piles), r.VsRandom.Second, 1e-12, "%v", rules)
		assert.Contains(t, r.String(), "Flawless")
	}
}

func TestDiagnoses(t *testing.T) {
	hasEmpty := func(s []int) bool { return slices.Contains(s, 0) }
	rng := rand.New(rand.NewPCG(1, 1))
	takes := nim.Rules{Takes: nim.NewTakeSet(1, 3, 4)}
	for name, c := range map[string]struct {
		rules nim.Rules
		move  func([]int) []int
		want  []string
	}{
		"normal":              {misere, strategy(normal, takeOne), []string{"normal-play"}},
		"misère":              {normal, perfect, []string{"misere-play"}},
		"normal, limited":     {nim.Rules{MaxTake: 2}, strategy(nim.Rules{Normal: true, MaxTake: 2}, takeOne), []string{"normal-play"}},
		"normal, and passes":  {misere, strategy(normal, pass), []string{"normal-play"}},
		"no return":           {misere, func([]int) []int { return nil }, []string{"no-return"}},
		"endgame":             {misere, except(func(s []int) bool { return slices.Sorted(slices.Values(s))[3] <= 1 }, takeOne), []string{"endgame"}},
		"endgame crash":       {misere, except(func(s []int) bool { return slices.Max(s) == 1 }, crash), []string{"endgame"}},
		"no limit":            {nim.Rules{MaxTake: 2}, perfect, []string{"ignores-max-take"}},
		"plain Nim":           {takes, perfect, []string{"take-not-allowed", "plain-nim"}},
		"plain, other ending": {takes, strategy(normal, takeOne), []string{"take-not-allowed", "plain-nim"}},
		"plain where allowed": {takes, func(s []int) []int {
			if m, _ := misere.WinningMove(s); takes.Allows(s, m) {
				return perfect(s)
			}
			return takeOne(s)
		}, []string{"plain-nim"}},
		"takes one, unlisted": {nim.Rules{Takes: nim.NewTakeSet(2, 3)}, takeOne, []string{"take-not-allowed"}},
		"takes one, listed":   {takes, takeOne, nil},
		"normal, with takes":  {takes, strategy(nim.Rules{Normal: true, Takes: takes.Takes}, takeOne), []string{"normal-play"}},
		"passes":              {misere, strategy(misere, pass), []string{"no-move-when-losing"}},
		"nil":                 {misere, strategy(misere, func([]int) []int { return nil }), []string{"no-move-when-losing"}},
		"gives up":            {misere, strategy(misere, crash), []string{"no-move-when-losing"}},
		"first pile":          {misere, func(s []int) []int { s[0]--; return s }, []string{"empty-piles"}},
		"first pile if lost":  {misere, strategy(misere, func(s []int) []int { s[0]--; return s }), []string{"empty-piles"}},
		"divides by zero":     {misere, except(hasEmpty, crash), []string{"empty-piles"}},
		"any pile":            {misere, func(s []int) []int { i := rng.IntN(5); s[i] -= 1 + rng.IntN(s[i]); return s }, []string{"empty-piles"}},
		"row and count":       {misere, func(s []int) []int { m, _ := misere.Check(slices.Clone(s), perfect(s)); return []int{m.Pile, m.Take} }, []string{"wrong-shape"}},
		"drops":               {misere, func(s []int) []int { return slices.DeleteFunc(perfect(s), func(n int) bool { return n == 0 }) }, []string{"wrong-shape"}},
		"sorts":               {misere, func(s []int) []int { slices.Sort(s); return perfect(s) }, []string{"wrong-shape"}},
		"last stick":          {misere, except(func(s []int) bool { return slices.Max(s) == 1 && slices.Sorted(slices.Values(s))[3] == 0 }, pass), []string{"no-move-when-losing"}},
		"row and count, or -1": {misere, func(s []int) []int {
			if m, ok := misere.WinningMove(s); ok {
				return []int{m.Pile, m.Take}
			}
			return []int{-1, -1}
		}, []string{"wrong-shape"}},

		"perfect":        {misere, perfect, nil},
		"takes one":      {misere, takeOne, nil},
		"always passes":  {misere, pass, nil},
		"always fails":   {misere, crash, nil},
		"clears all":     {misere, func(s []int) []int { clear(s); return s }, nil},
		"one bad spot":   {misere, except(func(s []int) bool { return slices.Equal(s, []int{0, 2, 0, 4, 3}) }, crash), nil},
		"lacks a name":   {misere, strategy(misere, func([]int) []int { panic("pick is not defined") }), nil},
		"lacks a module": {misere, except(hasEmpty, func([]int) []int { panic("No module named 'extra'") }), nil},
		"one lost spot":  {misere, except(func(s []int) bool { return slices.Equal(s, []int{0, 2, 2, 0, 0}) }, pass), nil},
	} {
		assert.Equal(t, c.want, kinds(check(t, judge.Config{Rules: c.rules}, c.move)), name)
	}
}

func TestRandomGetsNoDiagnosisAndNoPass(t *testing.T) {
	for _, rules := range testkit.Variants() {
		for seed, piles := range [][]int{nil, {2}, {9}, {2, 2}, {1, 1, 5}, {2, 3}} {
			r, err := judge.Check(t.Context(), judge.Config{Rules: rules, Piles: piles, Seed: uint64(seed)}, func() *players.Random { return players.NewRandom(0) })
			require.NoError(t, err)
			assert.Empty(t, r.Diagnoses, "%v on %v", rules, piles)
			assert.NotEqual(t, judge.Yes, r.VsRandom.Beats, "%v on %v", rules, piles)
			assert.Equal(t, r.Deterministic, r.VsRandom.Exact)
			assert.Equal(t, len(piles) == 1 && rules.Forced(piles), r.Deterministic)
		}
	}
}

func TestEveryAnswerMustBeRight(t *testing.T) {
	calls := 0
	r := check(t, judge.Config{}, except(func(s []int) bool {
		if slices.Equal(s, []int{0, 0, 0, 4, 0}) {
			calls++
			return calls == 3
		}
		return false
	}, takeOne))
	assert.Equal(t, 610, r.Correct)
	assert.False(t, r.Deterministic || r.VsRandom.Exact)
	assert.Contains(t, r.String(), "estimated")
}

func TestSampleShrinksWhatFails(t *testing.T) {
	t.Parallel()
	cfg := judge.Config{Piles: []int{1e9, 1e9, 1e9}, Seed: 3, MaxPositions: 2000}
	move := except(func(s []int) bool { return s[1] >= 70_000 }, crash)
	r := check(t, cfg, move)
	assert.Equal(t, []int{0, 70_000, 0}, r.FirstFault.State)
	assert.True(t, r.Sampled && !r.Exhaustive)
	assert.Contains(t, r.String(), "a sample with")
	assert.Equal(t, r, check(t, cfg, move))

	r = check(t, judge.Config{Piles: slices.Repeat([]int{50}, 40), MaxPositions: 2000}, strategy(normal, takeOne))
	assert.Equal(t, append(make([]int, 39), 2), r.FirstMistake.State)
	assert.Equal(t, []string{"normal-play"}, kinds(r))
}

func TestHangsAreReportedSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hang := func([]int) []int { <-t.Context().Done(); return nil }
		start := time.Now() // on the bubble's own clock
		r := check(t, judge.Config{}, hang)
		assert.Less(t, time.Since(start), 6*time.Second)
		assert.Equal(t, tournament.Timeout, r.FirstFault.Kind)
		assert.Equal(t, []int{0, 0, 0, 0, 1}, r.FirstFault.State)
		assert.False(t, r.Exhaustive)
		assert.Empty(t, r.Diagnoses)

		r = check(t, judge.Config{}, strategy(misere, hang))
		assert.Equal(t, 611, r.Correct)
		assert.Equal(t, 98, r.Unasked)
		assert.Equal(t, []string{"no-move-when-losing"}, kinds(r))

		large := func(s []int) bool { return s[0]+s[1]+s[2]+s[3]+s[4] > 6 }
		hangs, raises := check(t, judge.Config{}, except(large, hang)), check(t, judge.Config{}, except(large, crash))
		assert.InDelta(t, 0.308, *raises.Accuracy, 0.001)
		assert.LessOrEqual(t, *hangs.Accuracy, *raises.Accuracy, "hanging must not pay")

		r = check(t, judge.Config{}, except(func(s []int) bool { return slices.Max(s) > 1 && !misere.MoverWins(s) }, hang))
		assert.Equal(t, []string{"no-move-when-losing"}, kinds(r))
		assert.True(t, r.VsRandom.AtLeast && !r.VsRandom.Exact)
		assert.Equal(t, judge.Yes, r.VsRandom.Beats)

		r = check(t, judge.Config{MaxTimeouts: 200}, strategy(misere, hang))
		assert.Equal(t, []int{719, 611}, []int{r.Positions, r.Legal})
	})
}

// reseeder draws the same random numbers in every game.
type reseeder struct{ random *players.Random }

func (*reseeder) Name() string             { return "Reseeder" }
func (r *reseeder) SetRules(bool, int)     { r.random = players.NewRandom(42) }
func (r *reseeder) Move(state []int) []int { return r.random.Move(state) }

func TestAFixedSeedIsNotDeterminism(t *testing.T) {
	r, err := judge.Check(t.Context(), judge.Config{}, func() *reseeder { return &reseeder{} })
	require.NoError(t, err)
	assert.False(t, r.Deterministic)
}

func TestADeadlineDuringTheGamesKeepsTheReport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 6*time.Second)
		defer cancel()
		slow := strategy(misere, players.NewRandom(1).Move)
		r, err := judge.Check(ctx, judge.Config{}, testkit.Always(players.Func("Slow", func(s []int) []int { time.Sleep(time.Millisecond); return slow(s) })))
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Equal(t, 611, r.Correct)
		assert.Less(t, r.VsRandom.Games, 2000)
		assert.Equal(t, judge.Yes, r.VsRandom.Beats)
		time.Sleep(time.Second) // for the move that was under way
	})
}

func BenchmarkMillionPositions(b *testing.B) {
	for b.Loop() {
		require.Equal(b, 999_999, check(b, judge.Config{Piles: []int{9, 9, 9, 9, 9, 9}}, perfect).Legal)
	}
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	b.ReportMetric(float64(m.Sys)/1e6, "MB")
}

func Example() {
	report, err := judge.Check(context.Background(), judge.Config{}, players.NewTakeOne)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Correct, "of", report.WinningPositions)
	fmt.Println(report.FirstMistake.State, "is won by", report.FirstMistake.Winning)
	// Output:
	// 109 of 611
	// [0 0 0 0 3] is won by [[0 0 0 0 1]]
}

func TestAMistakeInTheGamesIsNotFlawless(t *testing.T) {
	calls := 0
	random := strategy(misere, players.NewRandom(1).Move)
	r := check(t, judge.Config{}, func(s []int) []int {
		calls++
		if calls > 10_000 && slices.Equal(s, []int{1, 2, 3, 4, 5}) {
			return []int{1, 2, 3, 4, 0}
		}
		return random(s)
	})
	assert.Equal(t, []int{1, 2, 3, 4, 5}, r.FirstMistake.State)
	assert.Equal(t, 610, r.Correct)
	assert.NotContains(t, r.String(), "100.0% of its answers")
}

func TestACancelledCheckReturnsWhatItHas(t *testing.T) {
	for _, answers := range []int{0, 1000} {
		ctx, cancel := context.WithCancel(t.Context())
		if answers == 0 {
			cancel()
		}
		r, err := judge.Check(ctx, judge.Config{OnProgress: func(done, _ int) {
			if done == answers {
				cancel()
			}
		}}, players.NewGenius)
		cancel()
		require.ErrorIs(t, err, context.Canceled)
		assert.GreaterOrEqual(t, r.Answers, answers)
		assert.Equal(t, r.Unasked > 0, r.OutOfTime)
		assert.Equal(t, r.OutOfTime, !strings.Contains(r.String(), "Flawless"))
	}
}

func TestOneRoundStillShowsDice(t *testing.T) {
	r := check(t, judge.Config{Repeats: 1}, players.NewRandom(1).Move)
	assert.False(t, r.Deterministic || r.VsRandom.Exact)
	assert.Nil(t, r.SureWins)

	r = check(t, judge.Config{Repeats: 1}, takeOne)
	assert.True(t, r.Deterministic && r.VsRandom.Exact)
	assert.Equal(t, 109, r.Correct)
}

func TestHangingNeverLooksBetterThanCrashing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hang := func([]int) []int { <-t.Context().Done(); return nil }
		failLate := func(fail func([]int) []int) *judge.Report {
			var calls atomic.Int64
			return check(t, judge.Config{}, except(func([]int) bool { return calls.Add(1) > 1700 }, fail))
		}
		crashes := failLate(crash)
		assert.Less(t, *crashes.AnswerAccuracy, 0.4)
		assert.InDelta(t, *crashes.AnswerAccuracy, *failLate(hang).AnswerAccuracy, 0.02, "only the crashes continue to 2,000 games")

		large := func(s []int) bool { return s[0]+s[1]+s[2]+s[3]+s[4] > 6 }
		broken := func(fail func([]int) []int) int {
			r := check(t, judge.Config{}, except(large, fail))
			require.NoError(t, r.CompareWith(check(t, judge.Config{}, perfect)))
			return r.Against.Broken
		}
		assert.GreaterOrEqual(t, broken(hang), broken(crash))
	})
}

func TestFiguresThatRank(t *testing.T) {
	builtin := func(spec string) *judge.Report {
		construct, err := players.Parse(spec)
		require.NoError(t, err)
		r, err := judge.Check(t.Context(), judge.Config{}, construct)
		require.NoError(t, err)
		return r
	}
	weak, random := builtin("take-one"), builtin("random")
	assert.InDelta(t, 0.224, *random.AnswerAccuracy, 0.02)
	assert.Greater(t, *builtin("genius:skill=0.5").AnswerAccuracy, *weak.AnswerAccuracy)
	assert.Equal(t, weak.Accuracy, weak.AnswerAccuracy)
	assert.Equal(t, []int{23, 611}, []int{*weak.SureWins, *builtin("genius").SureWins})
	assert.Nil(t, random.SureWins)
	assert.Equal(t, [][]int{{0, 0, 0, 0, 3}, {0, 0, 0, 0, 2}, {0, 0, 0, 0, 1}, {0, 0, 0, 0, 0}}, weak.LosingLine.States)

	changed := builtin("greedy")
	require.NoError(t, changed.CompareWith(weak))
	assert.Equal(t, changed.Correct-weak.Correct, changed.Against.Fixed-changed.Against.Broken)
	assert.Equal(t, []int{0, 0, 0, 0, 2}, changed.Against.SmallestBroken)
	assert.Error(t, changed.CompareWith(check(t, judge.Config{Piles: []int{3}}, takeOne)))
}

func TestSureWinsAgreeWithBruteForce(t *testing.T) {
	for _, rules := range allVariants() {
		solver := testkit.NewSolver(rules)
		move := strategy(rules, firstMove(rules))
		flawed := func(s []int) []int {
			if s[0]+s[1] == 5 {
				return firstMove(rules)(s)
			}
			return move(s)
		}
		known := map[string]bool{}
		var sure func(s []int) bool
		sure = func(s []int) bool {
			if len(solver.Next(s)) == 0 {
				return !rules.Normal
			}
			if _, ok := known[fmt.Sprint(s)]; !ok {
				next := flawed(slices.Clone(s))
				known[fmt.Sprint(s)] = (rules.Normal || len(solver.Next(next)) > 0) && !slices.ContainsFunc(solver.Next(next), func(n []int) bool { return !sure(n) })
			}
			return known[fmt.Sprint(s)]
		}
		want := 0
		for s := range testkit.Box(3, 12, 4) {
			if len(solver.Next(s)) > 0 && sure(s) {
				want++
			}
		}
		assert.Equal(t, want, *check(t, judge.Config{Rules: rules, Piles: []int{3, 12, 4}}, flawed).SureWins, "%v", rules)
	}
}

func TestAPlayerOfHalfIsRecognised(t *testing.T) {
	half := nim.Rules{MaxTake: nim.Half}
	assert.Equal(t, []string{"plays-half"}, kinds(check(t, judge.Config{Piles: []int{20}}, strategy(half, takeOne))))
	assert.True(t, check(t, judge.Config{Rules: half, Piles: []int{100}}, strategy(half, takeOne)).Flawless())
	assert.Contains(t, kinds(check(t, judge.Config{Rules: half, Piles: []int{20}}, perfect)), "ignores-max-take")
}
