package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/handout"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

func (a *app) newBot() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new go|python|java|js|course PATH",
		Short: "Write a working bot to start from, or a whole assignment",
		Example: `  nimarena new python bot.py
  nimarena new java MyPlayer.java
  nimarena new course nim --language python --takes 1,3,4
  nimarena new course game --task console`,
		Args: command.Arguments(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion,
			cobra.ShellCompDirective) {
			if len(args) == 0 {
				return []string{"go", "python", "java", "js", "course"}, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
	}

	f := &Flags{Cmd: cmd}
	f.addBoard()
	var plan handout.Plan
	cmd.Flags().StringVar(&plan.Language, "language", "java", "the `LANGUAGE` of a course: java, python, js or go")
	cmd.Flags().StringVar(&plan.Task, "task", handout.BotTask,
		"the `TASK` of a course: bot, or console for a game between two people")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if args[0] != "course" && cmd.Flags().NFlag() > 0 {
			return errors.New("these flags are only for a course: leave them out, since a bot is told the rules")
		}
		if args[0] != "course" {
			return a.writeBot(args[0], args[1])
		}

		plan.Rules = f.Rules
		if cmd.Flags().Changed("piles") {
			plan.Piles = f.Piles
		}
		return a.writeCourse(cmd.Context(), args[1], plan)
	}
	return cmd
}

func (a *app) writeBot(language, path string) error {
	info, err := os.Stat(path)
	isFolder := err == nil && info.IsDir()
	if isFolder || path == "" || os.IsPathSeparator(path[len(path)-1]) {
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
		return fmt.Errorf("%s already exists, and was not changed: choose another name", path)
	}
	if err != nil {
		return command.Failed(err)
	}
	_, err = f.Write(source)
	if err := errors.Join(err, f.Close()); err != nil {
		return command.Failed(err)
	}

	fmt.Fprintf(a.Out, "Wrote %s. To see where it goes wrong, run:\n  %s\n",
		prose.Safe(path), command.ShellLine("nimarena", "check", command.ShellArgument(path)))
	return nil
}

func (a *app) writeCourse(ctx context.Context, dir string, plan handout.Plan) error {
	hasProgram, err := handout.NewCourse(ctx, dir, plan)
	if errors.Is(err, external.ErrNoToolchain) {
		return command.Failed(err)
	}
	if err != nil {
		return err
	}

	courseFile := command.ShellArgument(filepath.Join(dir, "course.yaml"))
	fmt.Fprintf(a.Out, `Wrote the assignment in %s. Edit the rules and the rubric in course.yaml, and the
words of the task in starter/ASSIGNMENT.txt. Then make what you hand out:
  %s
To grade the class, run:
  %s
For Gradescope, zip everything in the folder except private/.
`, prose.Safe(dir), command.ShellLine("nimarena", "handout", courseFile, "--out", "handout.zip"),
		command.ShellLine("nimarena", "grade", "submissions.zip", "--course", courseFile, "--out", "grades"))
	if !hasProgram {
		fmt.Fprintln(a.Out, "First add the nimarena program from the linux-amd64 release archive to the folder.")
	}
	return nil
}
