package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
)

// needs is for Gradescope's setup.sh, which cannot read YAML itself.
func (a *app) needs() *cobra.Command {
	return &cobra.Command{
		Use:    "needs COURSE KEY",
		Short:  "Print a course file's language, language_version or packages",
		Hidden: true,
		Args:   command.Arguments(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			c, err := course.Read(args[0], "")
			if err != nil {
				return err
			}

			value, ok := map[string]string{
				"language":         c.Language,
				"language_version": c.LanguageVersion,
				"packages":         strings.Join(c.Packages, " "),
			}[args[1]]
			if !ok {
				return fmt.Errorf("unknown key %q: choose language, language_version or packages", args[1])
			}
			fmt.Fprintln(a.Out, value)
			return nil
		},
	}
}
