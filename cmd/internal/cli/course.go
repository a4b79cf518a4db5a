package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nimarena/nimarena/cmd/internal/course"
	"github.com/nimarena/nimarena/internal/prose"
)

// isPathFlag reports whether a flag's value is a file or a folder.
func isPathFlag(name string) bool {
	return slices.Contains([]string{"include", "adapter", "logs", "html", "gradescope", "course", "gradebook"}, name)
}

func (f *flags) addCourse() {
	f.cmd.Flags().StringVar(&f.courseFile, "course", "",
		"the course `FILE`, with an assignment's settings and rubric; a flag that you give wins over it")
}

// readCourse reads --course, if it is given, and sets the flags that it has.
func (f *flags) readCourse() (*course.Course, error) {
	if f.courseFile == "" {
		return course.Default(), nil
	}
	c, err := course.Read(f.courseFile)
	if err != nil {
		return nil, err
	}
	return c, f.applyCourse(c)
}

func (f *flags) applyCourse(c *course.Course) error {
	// Every command holds the keys to check's flags, so one file is valid for all or for none.
	known := (&app{}).check().Flags()
	for _, key := range c.Flags {
		values := key.Values
		if isPathFlag(key.Name) {
			values = nil
			for _, path := range key.Values {
				values = append(values, course.Resolve(f.courseFile, path))
			}
		}
		err := setKey(known, key.Name, values)
		own := f.cmd.Flags().Lookup(key.Name)
		if err == nil && own != nil && !own.Changed {
			err = setKey(f.cmd.Flags(), key.Name, values)
			f.fromCourse = append(f.fromCourse, key.Name)
		}
		if err != nil {
			return fmt.Errorf("%s: line %d: %w", f.courseFile, key.Line, err)
		}
	}
	pilesGiven := f.cmd.Flags().Changed("piles") && !slices.Contains(f.fromCourse, "piles")
	if c.Boards != nil && !pilesGiven {
		f.boards = c.Boards
		f.piles = c.Boards[0]
	}
	f.lineup.Language = c.Language
	f.lineup.Forbid = c.Forbid
	return nil
}

func setKey(set *pflag.FlagSet, name string, values []string) error {
	flag := set.Lookup(name)
	key := strings.ReplaceAll(name, "-", "_")
	if flag == nil || name == "course" {
		return fmt.Errorf("unknown key %s: the keys are %s, and the flags of check, such as move_time",
			key, strings.Join(course.Keys(), ", "))
	}
	if name == "piles" || name == "answer" {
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
func (f *flags) allBoards() [][]int {
	if f.boards != nil {
		return f.boards
	}
	return [][]int{f.piles}
}
