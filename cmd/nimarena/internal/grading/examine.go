package grading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
)

// examine runs each submission that has no results yet, in parallel. If the machine fails on a
// submission, that one is tried once more, alone.
func (r *run) examine(ctx context.Context) error {
	if err := r.checkLosses(); err != nil {
		return err
	}

	isExamined := func(s *ledger.Submission) bool { return s.Results != nil }
	pending := slices.DeleteFunc(slices.Clone(r.ledger.Submissions), isExamined)

	p := &pass{run: r, tools: map[*ledger.Submission]*Tools{}}
	for _, s := range pending {
		tools, err := r.toolsFor(s.OwnSettings())
		if err == nil {
			_, err = tools.Start(ctx)
		}
		if err != nil {
			return err
		}
		p.tools[s] = tools
	}
	p.copies = examine.NewComparer(r.includes())
	if r.isWhole() {
		if err := r.folder.Begin(r.ledger); err != nil {
			return machineError(err)
		}
	}

	began := time.Now()
	stop := r.Progress(func() (int, int) { return int(p.done.Load()), len(pending) })
	failed, err := p.examineAll(ctx, pending, cmp.Or(r.Workers, runtime.GOMAXPROCS(0)), true)
	if err == nil {
		_, err = p.examineAll(ctx, failed, 1, false)
	}
	stop()
	r.Notef("Graded %d of %d in %v.", p.done.Load(), len(pending), time.Since(began).Round(100*time.Millisecond))
	if err == nil && r.machineErr != nil && r.folder.Ledger != nil {
		err = fmt.Errorf("%w\nThe earlier results are left as they were. To resume, run the same command again",
			r.machineErr)
	}
	if err != nil && r.isWhole() {
		err = errors.Join(err, r.scorePartly(ctx))
	}
	return machineError(cmp.Or(ctx.Err(), err))
}

// checkLosses refuses a download that lacks most of the last run's students. It is probably another
// class, or only a part of this one.
func (r *run) checkLosses() error {
	lost, total := r.class.Losses()
	if 2*lost <= total {
		return nil
	}
	return fmt.Errorf("%d of the %d students in %s are not in %s, and their grades would be lost. "+
		"To grade one student again, add --only NAME. For another class, choose another --out",
		lost, total, r.Out, r.Download)
}

// includes returns the folders of the course's own code.
func (r *run) includes() []string { return r.inEffect().Include }

// A pass holds what the workers share while they examine submissions.
type pass struct {
	*run
	tools  map[*ledger.Submission]*Tools
	copies *examine.Comparer
	done   atomic.Int64
}

// examineAll examines submissions in parallel. If mayRetry is set, it returns those on which the
// machine failed. Otherwise it leaves them for review.
func (p *pass) examineAll(ctx context.Context, submissions []*ledger.Submission, workers int,
	mayRetry bool) (failed []*ledger.Submission, err error) {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, s := range submissions {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}

			results, err := p.tools[s].Examine(ctx, s.Files)
			results.Program.Shape = p.copies.Shape(s.Files.Dir, results.Program)

			mu.Lock()
			defer mu.Unlock()
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case mayRetry && errors.Is(err, players.ErrMachine):
				failed = append(failed, s)
				return nil
			}

			p.done.Add(1)
			if err == nil {
				s.Results = &results
				return p.folder.Add(s)
			}

			s.Results = new(course.Unknown(prose.Safe(err.Error())))
			p.machineErr = cmp.Or(p.machineErr, machineError(
				fmt.Errorf("this computer could not grade some submissions, such as that of %s: %w",
					s.Senders[0].Name, err)))
			return nil
		})
	}
	err = group.Wait()
	return failed, err
}
