package grading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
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

	b, err := r.newBatch(ctx)
	if err != nil {
		return err
	}
	if r.examinesAll() {
		if err := r.folder.Begin(r.ledger); err != nil {
			return machineError(err)
		}
	}

	began := time.Now()
	stop := r.Progress(func() (int, int) { return int(b.done.Load()), len(b.pending) })
	failed, err := b.examineAll(ctx, b.pending, cmp.Or(r.Workers, runtime.GOMAXPROCS(0)), true)
	if err == nil {
		_, err = b.examineAll(ctx, failed, 1, false)
	}
	stop()
	r.Notef("Graded %d of %d in %v.", b.done.Load(), len(b.pending), time.Since(began).Round(100*time.Millisecond))

	// A first run publishes whatever it has. A later run must not replace a score by a fault of the machine.
	if err == nil && r.machineErr != nil && r.folder.Ledger != nil {
		err = fmt.Errorf("%w\nThe earlier results are left as they were. To resume, run the same command again",
			r.machineErr)
	}
	if err != nil && r.examinesAll() {
		err = errors.Join(err, r.scoreExamined(ctx))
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

// A batch holds the submissions to examine, and what the workers share while they do that.
type batch struct {
	*run
	pending []*ledger.Submission
	tools   map[*ledger.Submission]*Tools // A regrade may have settings, and so tools, of its own.
	copies  *examine.Comparer
	done    atomic.Int64
}

// newBatch collects the submissions that have no results, and starts the tools for each.
func (r *run) newBatch(ctx context.Context) (*batch, error) {
	b := &batch{run: r, tools: map[*ledger.Submission]*Tools{}}
	for _, s := range r.ledger.Submissions {
		if s.Results != nil {
			continue
		}

		tools, err := r.toolsFor(s.OwnSettings())
		if err != nil {
			return nil, err
		}
		if _, err := tools.Start(ctx); err != nil {
			return nil, err
		}
		b.pending = append(b.pending, s)
		b.tools[s] = tools
	}

	b.copies = examine.NewComparer(r.includeDirs())
	return b, nil
}

// examineAll examines submissions in parallel. If mayRetry is set, it returns those on which the
// machine failed. Otherwise it leaves them for review.
func (b *batch) examineAll(ctx context.Context, submissions []*ledger.Submission, workers int,
	mayRetry bool) (failed []*ledger.Submission, err error) {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, s := range submissions {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}

			results, err := b.tools[s].Examine(ctx, s.Files)
			results.Program.Shape = b.copies.Shape(s.Files.Dir, results.Program)

			mu.Lock()
			defer mu.Unlock()
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case mayRetry && errors.Is(err, players.ErrMachine):
				failed = append(failed, s)
				return nil
			}

			b.done.Add(1)
			if err == nil {
				s.Results = &results
				return b.folder.Add(s)
			}

			s.Results = new(course.Unknown(prose.Safe(err.Error())))
			b.machineErr = cmp.Or(b.machineErr, machineError(
				fmt.Errorf("this computer could not grade some submissions, such as that of %s: %w",
					s.Senders[0].Name, err)))
			return nil
		})
	}
	err = group.Wait()
	return failed, err
}
