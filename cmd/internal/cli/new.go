package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/class/handout"
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/show/shell"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players/external"
)

func (a *app) newBot() *cobra.Command {
	return &cobra.Command{
		Use:   "new go|python|java|js|course PATH",
		Short: "Write a working bot to start from, or a whole assignment",
		Example: "  nimarena new python bot.py\n  nimarena new java MyPlayer.java\n  nimarena new course " +
			"nim-assignment",
		Args: command.Arguments(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion,
			cobra.ShellCompDirective) {
			if len(args) == 0 {
				return []string{"go", "python", "java", "js", "course"}, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "course" {
				return a.writeCourse(cmd.Context(), args[1])
			}
			return a.writeBot(args[0], args[1])
		},
	}
}

func (a *app) writeBot(language, path string) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() || path == "" || os.IsPathSeparator(path[len(path)-1]) {
		path = filepath.Join(path, "MyPlayer")
	}
	path, source, err := external.Starter(language, path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return command.Failed(err)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and is left as it is: choose another name", path)
	}
	if err != nil {
		return command.Failed(err)
	}
	_, err = f.Write(source)
	if err := errors.Join(err, f.Close()); err != nil {
		return command.Failed(err)
	}
	fmt.Fprintf(a.Out, "Wrote %s. To see where it goes wrong, run:\n  %s\n",
		plain.Text(path), shell.Line("nimarena", "check", shell.Argument(path)))
	return nil
}

func (a *app) writeCourse(ctx context.Context, dir string) error {
	hasProgram, err := handout.Write(ctx, dir)
	if errors.Is(err, external.ErrNoToolchain) {
		return command.Failed(err)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(a.Out, `Wrote the assignment in %s:
  starter/      hand this out, with course.yaml if students have nimarena
  course.yaml   the settings and the rubric
  private/      the source of Genius; keep it to yourself
For Gradescope, zip setup.sh, run_autograder, nimarena, course.yaml and starter/.
`, plain.Text(dir))
	if !hasProgram {
		fmt.Fprintln(a.Out, "First put the nimarena for linux-amd64 there, from the release archive of that name.")
	}
	courseFile := filepath.Join(dir, "course.yaml")
	fmt.Fprintf(a.Out, "To grade the class, run:\n  %s\n",
		shell.Line("nimarena", "grade", "submissions.zip", "--course", courseFile, "--out", "grades"))
	return nil
}
