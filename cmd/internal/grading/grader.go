package grading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/nimarena/nimarena/cmd/internal/lineup"
	"github.com/nimarena/nimarena/cmd/internal/submission"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// A Grader grades a class.
type Grader struct {
	Builder   *external.Builder
	Config    judge.Config
	Workers   int
	TimeLimit time.Duration            // for checking one submission
	Command   func(path string) string // the check command for a bot; called one at a time
}

// Run grades in parallel, and calls done, one call at a time, as each grade is
// ready. An error from done ends the run.
func (g *Grader) Run(ctx context.Context, class []*submission.Submission,
	done func(index int, grade Grade) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var mu sync.Mutex
	var wg sync.WaitGroup
	slots := make(chan struct{}, g.Workers)
	for i, s := range class {
		slots <- struct{}{}
		if ctx.Err() != nil {
			break
		}
		wg.Go(func() {
			defer func() { <-slots }()
			grade := g.grade(ctx, s, class)
			mu.Lock()
			defer mu.Unlock()
			grade.Late, grade.Remark, grade.Command = s.Late, s.Remark, g.Command(cmp.Or(s.Folder, s.Paths[0]))
			if ctx.Err() == nil {
				if err := done(i, grade); err != nil {
					stop(err)
				}
			}
		})
	}
	wg.Wait()
	return context.Cause(ctx)
}

func (g *Grader) grade(ctx context.Context, s *submission.Submission, class []*submission.Submission) Grade {
	if s.Problem != "" {
		return Grade{Name: s.Name, Builds: judge.No, Problem: s.Problem}
	}
	program, err := g.Builder.Build(ctx, s.Source(class))
	if err != nil {
		return NewGrade(s.Name, nil, err)
	}
	details := program.Details()
	if len(details.Guesses) > 0 {
		flags := lineup.Flags(details.Guesses[0])
		return Grade{Name: s.Name, Builds: judge.Yes, Problem: "not scored: it has no standard move; try " + flags}
	}
	ctx, cancel := context.WithTimeout(ctx, g.TimeLimit)
	defer cancel()
	report, err := judge.Check(ctx, g.Config, program.New)
	if errors.Is(err, context.DeadlineExceeded) {
		return Grade{Name: s.Name, Builds: judge.Yes, Problem: fmt.Sprintf("its moves are so slow that the check "+
			"did not finish within %v (--time-limit)", g.TimeLimit)}
	}
	if err == nil {
		report.Notes = slices.Concat(details.Notes, lineup.Called(details, report))
	}
	return NewGrade(s.Name, report, err)
}
