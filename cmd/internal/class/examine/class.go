package examine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nimarena/nimarena/cmd/internal/class/course"
	"github.com/nimarena/nimarena/cmd/internal/class/download"
	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players"
)

// A Run is the grading of a class.
type Run struct {
	Grader
	Workers int
	// Command returns the check that repeats the grading of a path.
	Command func(path string) string
	// Done gets a submission's rows as soon as they are ready, one call at a time.
	// They come with the machine's error if that kept it from being graded.
	Done func(rows []grade.Row, machine error) error
}

// Grade grades in parallel. Where the machine fails, it tries once more, alone.
func (r *Run) Grade(ctx context.Context, class []*download.Submission) error {
	again, err := r.pass(ctx, class, r.Workers, true)
	if err == nil {
		_, err = r.pass(ctx, again, 1, false)
	}
	return err
}

func (r *Run) pass(ctx context.Context, class []*download.Submission, workers int,
	mayRetry bool) (again []*download.Submission, err error) {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, s := range class {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			origin := grade.Origin{System: s.System, Fingerprint: s.Fingerprint(ctx), Upload: s.Feedback}
			facts, path, err := r.unpackAndExamine(ctx, s)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case mayRetry && errors.Is(err, players.ErrMachine):
				again = append(again, s)
				return nil
			case err != nil:
				facts = r.Course.Unknown(plain.Text(err.Error()))
			}
			return r.Done(r.rows(s, facts, origin, path), err)
		})
	}
	err = group.Wait()
	return again, err
}

func (r *Run) unpackAndExamine(ctx context.Context, s *download.Submission) (course.Facts, string, error) {
	w, err := s.Unpack(ctx)
	if err != nil {
		return course.Facts{}, "", fmt.Errorf("%w: %w", players.ErrMachine, err)
	}
	facts, err := r.Examine(ctx, w)
	_ = w.Remove() // the grade stands; closing the class tries again, and reports a failure
	return facts, w.Path, err
}

// rows returns the same grade for each of a submission's people.
func (r *Run) rows(s *download.Submission, facts course.Facts, origin grade.Origin, path string) (rows []grade.Row) {
	facts.Late = s.Late
	for _, p := range s.People {
		row := r.Course.Score(facts)
		row.Name, row.ID, row.Email = p.Name, p.ID, p.Email
		row.Origin = origin
		command := r.Command(cmp.Or(path, "."))
		row.Details += "\nTo see this yourself, run this with the path of your own files:\n  " + command + "\n"
		if strings.Contains(command, " --sandbox") {
			row.Details += "Leave out --sandbox unless you have Linux and bubblewrap.\n"
		}
		rows = append(rows, row)
	}
	return rows
}
