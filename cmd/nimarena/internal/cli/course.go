package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/handout"
	"github.com/nimarena/nimarena/internal/prose"
)

func addCourse(f *Flags) {
	f.Cmd.Flags().StringVar(&f.CourseFile, "course", "",
		"the course `FILE`, with an assignment's settings and rubric; a flag that you give wins over it")
}

// readCourse reads --course, if it is given, and sets the flags that it has.
func readCourse(f *Flags) (*course.Course, error) {
	if f.CourseFile == "" {
		return course.Default(), nil
	}
	c, err := course.Read(f.CourseFile)
	if err != nil {
		return nil, err
	}
	return c, applyCourse(f, c)
}

func applyCourse(f *Flags, c *course.Course) (err error) {
	// Every command holds the keys to check's flags, so one file is valid for all or for none.
	known := (&app{&command.App{}}).check().Flags()
	for _, key := range c.Flags {
		values := key.Values
		if grading.IsPathFlag(key.Name) {
			values = nil
			for _, path := range key.Values {
				values = append(values, c.Resolve(path))
			}
		}
		err := setKey(known, key.Name, values)
		own := f.Cmd.Flags().Lookup(key.Name)
		if err == nil && own != nil && !own.Changed {
			err = setKey(f.Cmd.Flags(), key.Name, values)
			f.FromCourse = append(f.FromCourse, key.Name)
		}
		if err != nil {
			return fmt.Errorf("%s: line %d: %w", f.CourseFile, key.Line, err)
		}
	}
	pilesGiven := f.Cmd.Flags().Changed("piles") && !slices.Contains(f.FromCourse, "piles")
	if c.Boards != nil && !pilesGiven {
		f.Boards = c.Boards
		f.Piles = c.Boards[0]
	}
	for _, board := range slices.Concat(allBoards(f), c.HiddenBoards) {
		if err := f.Rules.ValidateStart(board); err != nil && c.Path != "" {
			return fmt.Errorf("%s: the board %s: %w", c.Path, prose.Piles(board), err)
		}
	}
	f.Lineup.Language = c.Language
	f.Lineup.Forbid = c.Forbid
	f.Lineup.Require = c.Require
	if c.Path != "" {
		f.Lineup.Options.Include, err = handout.Follow(f.Lineup.Options.Include, f.Rules, f.Piles, f.Lineup.TempDir)
	}
	return err
}

func setKey(set *pflag.FlagSet, name string, values []string) error {
	flag := set.Lookup(name)
	key := strings.ReplaceAll(name, "-", "_")
	if flag == nil || name == "course" {
		return fmt.Errorf("unknown key %s: the keys are %s, and the flags of check, such as move_time",
			key, course.Keys)
	}
	if name == "piles" || name == "answer" || name == "takes" {
		values = []string{strings.Join(values, ",")}
	}
	_, isList := flag.Value.(pflag.SliceValue)
	if !isList && len(values) != 1 {
		return fmt.Errorf("%s takes one value, not %s", key, prose.Number(len(values)))
	}
	for _, value := range values {
		if flag.Value.Type() == "bool" {
			value = strings.NewReplacer("yes", "true", "no", "false").Replace(strings.ToLower(value))
		}
		if name == "include" || name == "adapter" {
			if _, err := os.Stat(value); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
		}
		if err := flag.Value.Set(value); err != nil {
			return fmt.Errorf("%s is %q: %w", key, value, err)
		}
		flag.Changed = true
	}
	return nil
}

// allBoards returns the course's boards, or else the piles.
func allBoards(f *Flags) [][]int {
	if f.Boards != nil {
		return f.Boards
	}
	return [][]int{f.Piles}
}
