package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/internal/reword"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/cli/watch"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/tournament/judge"
)

// watchCheck checks again on each save. A check that fails, even to build, only waits for the next.
func (a *app) watchCheck(ctx context.Context, f *checkFlags, arg string) error {
	spec, err := lineup.Parse(arg)
	if err != nil {
		return err
	}
	o := f.Lineup.Options
	words := slices.Concat([]string{spec.Text, o.Adapter}, spec.Source.Command, o.Include,
		strings.Fields(o.Build), strings.Fields(o.Run))
	err = watch.Run(ctx, words, func(ctx context.Context) {
		err := errors.Join(a.runCheck(ctx, f, arg), f.Lineup.Close())
		if ctx.Err() != nil {
			return
		}
		if err != nil && !errors.Is(err, command.ErrVerdict) {
			a.Notef("%s", reword.Text(strings.TrimSpace(err.Error())))
		}
		a.Notef("\nWaiting for your next save. Ctrl-C stops.\n%s", strings.Repeat("-", 80))
	})
	if errors.Is(err, watch.ErrNothing) {
		return fmt.Errorf("--watch needs a bot's file or folder, and %s is neither", arg)
	}
	return command.Failed(err)
}

// compareWithLast notes in each board's report what has changed since the last check in which the bot played.
func (f *checkFlags) compareWithLast(reports []*judge.Report) {
	for i, r := range reports {
		if i < len(f.last) && r.CompareWith(f.last[i]) == nil { // an error means that the boards have changed
			r.Against.Old = "the last check"
		}
	}
	if len(reports) > 0 {
		f.last = reports
	}
}
