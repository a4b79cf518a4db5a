package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/marking"
)

func (a *app) mark() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mark OUT",
		Short: "Read a graded class's submissions in your browser, and mark them by hand",
		Long: `Open a page with one student at a time: their files, their automatic results, and
fields for your marks and your comment. OUT is a folder that grade has written.
Each change is saved in OUT/marks.csv, which updates the grades and the feedback.`,
		Example: "  nimarena mark grades",
		Args:    command.Arguments(1, 1),
	}
	var port int
	command.Define(cmd, &port, "port", "N", "", command.ParsePort, "the port to use (default: any free one)")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := untilHangup(cmd.Context())
		defer stop()

		if _, err := os.Stat(args[0]); err != nil {
			return err
		}
		server, err := marking.Open(ctx, a.newJob(grading.Job{Out: args[0]}))
		if err != nil {
			return markMachineError(err)
		}
		site, err := marking.Listen(ctx, args[0], port, cacheDir())
		if err != nil {
			return command.Failed(fmt.Errorf("%w; choose another --port, or leave it out", err))
		}

		fmt.Fprintf(a.Out, "Mark at %s\nPress Ctrl-C here when you are done.\n", site.Address())
		if a.OutIsTerminal {
			site.Open(ctx)
		}
		err = site.Serve(ctx, server.Handler())

		result, finishErr := server.Finish(ctx)
		if finishErr = errors.Join(markMachineError(finishErr), writeClassPage(result)); finishErr != nil {
			return finishErr
		}
		if ctx.Err() != nil {
			return command.ErrInterrupted
		}
		return command.Failed(err)
	}
	return cmd
}

// untilHangup returns a context that also ends when the terminal is closed, so that mark
// can still update the grades. Under nohup, closing the terminal ends nothing.
func untilHangup(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}
