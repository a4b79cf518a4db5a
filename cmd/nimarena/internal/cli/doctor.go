package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
)

func (a *app) doctor() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor [LANGUAGE...]",
		Short: "Find out which bots this computer can run",
		Long: `Find out which bots this computer can run.

It looks for Python, Java, Node.js, Go and the sandbox, runs a tiny bot in each
language, and says how to fix what does not work. The exit status is 1 if a
language that is installed, or that you name, does not work.`,
		Example:   "  nimarena doctor\n  nimarena doctor java",
		ValidArgs: []cobra.Completion{"python", "java", "js", "go"},
	}

	cmd.RunE = func(cmd *cobra.Command, languages []string) error {
		report, err := examineMachine(cmd.Context(), cacheDir(), languages)
		if err != nil {
			return err
		}
		fmt.Fprint(a.Out, report.Text())
		if !report.Healthy() {
			return command.ErrVerdict
		}
		return nil
	}
	return cmd
}
