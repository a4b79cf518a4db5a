package examine

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

func TestAllBoardsCountTogether(t *testing.T) {
	for want, change := range map[string]func(*judge.Report){
		"1 1 0.63": func(*judge.Report) {},
		"1 0 0.63": func(r *judge.Report) { r.VsRandom.Beats = judge.No },
		"1 ? 0.63": func(r *judge.Report) { r.VsRandom.Beats = judge.Unclear },
		"0 0 0.63": func(r *judge.Report) { r.FirstFault, r.VsRandom = &tournament.Forfeit{State: []int{1}}, nil },
		"? 1 ?":    func(r *judge.Report) { r.OutOfTime = true },
	} {
		second := &judge.Report{WinningPositions: 6, AnswerAccuracy: new(0.5), VsRandom: &judge.VsRandom{Beats: judge.Yes}}
		change(second)
		f := course.Results{
			Reports: []*judge.Report{{WinningPositions: 2, AnswerAccuracy: new(1.0), VsRandom: &judge.VsRandom{Beats: judge.Yes}}},
			Hidden:  []*judge.Report{second},
		}
		Conclude(&f)
		share := func(check string) string { return cmp.Or(course.Points(f.Checks[check].Share), "?") }
		assert.Equal(t, want, share(course.Legal)+" "+share(course.BeatsRandom)+" "+share(course.Accuracy))
	}
}

func TestAWinRateNamesItsBoard(t *testing.T) {
	report := func(rate float64, piles ...int) *judge.Report {
		return &judge.Report{Piles: piles, VsRandom: &judge.VsRandom{WinRate: rate}}
	}
	for want, hidden := range map[string]*judge.Report{
		"50.0% on 3 4": report(0.7, 47), "25.0% on a hidden board": report(0.25, 47), "not measured on a hidden board": {},
	} {
		f := course.Results{Reports: []*judge.Report{report(0.9, 1, 2), report(0.5, 3, 4)}, Hidden: []*judge.Report{hidden}}
		Conclude(&f)
		assert.Equal(t, "Win rate: "+want, f.Checks[course.BeatsRandom].Why)
	}
}

func TestFaultsThatNoMatchOnTheBoardShowsAreInDoubt(t *testing.T) {
	r := &judge.Report{FirstFault: &tournament.Forfeit{}, Diagnoses: []judge.Diagnosis{{Kind: judge.AssumesStart}}}
	f := course.Results{Reports: []*judge.Report{r}}
	Conclude(&f)
	assert.Equal(t, course.Review, course.Default().Score(&f, course.Marks{}).Status)
}
