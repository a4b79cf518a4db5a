package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/handout"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/prose"
)

func (a *app) handout() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "handout COURSE",
		Short: "Make the zip file that students are given, from a course file",
		Long: `Make a zip file with the task, a bot to start from, the course's own code, and a
course file for nimarena check. It has nothing that is hidden or private. This
lists the files, and shows what a few well-known bots would score.
COURSE is the file or its folder.`,
		Example: "  nimarena handout nim/course.yaml --out handout.zip",
		Args:    command.Arguments(1, 1),
	}
	out := cmd.Flags().String("out", "handout.zip", "the zip `FILE` to write")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		// This command has no flags for the settings, so only the course file can change them.
		f := &Flags{Cmd: cmd, Settings: settings.Defaults()}
		f.TimeLimit = time.Minute
		f.Seed = 1
		defer f.closeLineup(&err)

		f.CourseFile = args[0]
		info, err := os.Stat(args[0])
		if err == nil && info.IsDir() {
			f.CourseFile = filepath.Join(args[0], "course.yaml")
		}

		c, err := f.readCourse()
		if err != nil {
			return err
		}

		h := &handout.Handout{Course: c, Rules: f.Rules, Boards: f.allBoards(), Include: f.Lineup.Options.Include}
		if err := h.Write(*out); err != nil {
			return err
		}
		fmt.Fprint(a.Out, prose.Safe(contentsOf(h, *out)))

		// If the rubric checks a bot's play, show what some well-known bots would score.
		if !c.Plays() {
			return nil
		}
		references, warnings, err := h.References(cmd.Context(), f.examiner(c).Config)
		if err != nil {
			return command.Failed(err)
		}

		fmt.Fprintf(a.Out, "\nThe game is %v.\n\n%s", f.Rules, referenceTable(references, c.Max()))
		for _, warning := range warnings {
			fmt.Fprintf(a.Out, "\n%s\n", prose.Wrap(warning, 80))
		}
		return nil
	}
	return cmd
}

// contentsOf lists the files that were packed, and those that were left out.
func contentsOf(h *handout.Handout, zipName string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Wrote %s, with these files:\n", zipName)
	for _, name := range h.Packed {
		fmt.Fprintf(&text, "  %s\n", name)
	}

	if len(h.LeftOut) > 0 {
		text.WriteString("\nThese files were left out. To pack one, list it under hand_out in the course file.\n")
	}
	for _, file := range h.LeftOut {
		fmt.Fprintf(&text, "  %s: %s\n", file.Name, file.Why)
	}
	return text.String()
}

// referenceTable returns a table of what each well-known bot would score.
func referenceTable(references []handout.Reference, maxScore float64) string {
	var cells [][]string
	for _, r := range references {
		cells = append(cells, []string{
			r.Name, r.Row.ScoreText(), string(r.Row.Legal), r.Row.WinRateText(), course.Percent(r.Row.AnswerAccuracy),
		})
	}

	header := []string{
		"Bot (other points in full)", "Score of " + course.Points(&maxScore), "Legal", "Win rate", "Accuracy",
	}
	return prose.Table("lrlrr", header, cells)
}
