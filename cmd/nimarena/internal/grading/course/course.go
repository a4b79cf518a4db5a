// Package course reads a course file, and scores a submission by its rubric.
package course

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// A Course is an assignment: what students hand in, how it is checked, and what it is worth.
type Course struct {
	Text string // the file, as it was read
	Path string // the path of that file; the paths in it are relative to this one

	Name         string
	Language     string
	Implements   string
	Forbid       []string
	Require      []string
	HandOut      []string // included files that are handed out although they would be left out
	Boards       [][]int
	HiddenBoards [][]int
	Hints        advice.Hints
	Verbose      bool // whether a row's Details have each board's whole report; no key sets it
	Due          time.Time
	LatePenalty  float64
	LatePerDay   float64
	Rubric       []Line
	Overrides    map[string]Override // by a student's ID, number or name

	// These say what a machine that grades must have installed.
	LanguageVersion string
	Packages        []string

	// Settings has the keys that stand for flags. Its paths are resolved already.
	Settings settings.Settings

	keyLines map[string]int // the line of each top-level key
}

// An Override is a score that the instructor has set.
type Override struct {
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
}

// Default returns the course that applies without a course file.
func Default() *Course {
	return &Course{Rubric: []Line{
		{Check: Builds, Points: 10},
		{Check: Legal, Points: 30},
		{Check: BeatsRandom, Points: 30},
		{Check: Accuracy, Points: 30},
	}}
}

// Resolve turns a path that is relative to the course file into one that can be opened.
func (c *Course) Resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.Path), filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
}

// Private returns the folder of the course's own solutions.
func (c *Course) Private() string { return c.Resolve("private") }

// CheckPaths refuses a setting that names a missing file or folder. [Parse] does not,
// because stored results can be scored again after those files are gone.
func (c *Course) CheckPaths() error {
	for key, path := range c.Settings.Only(settings.Input).All() {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("%s: line %d: %s: %w", c.Path, c.keyLines[key], key, err)
		}
	}
	return nil
}

// RubricInputs returns the files and folders that the lines of the rubric read.
func (c *Course) RubricInputs() []string {
	var paths []string
	for _, l := range c.Rubric {
		if l.Stdin != "" {
			paths = append(paths, c.Resolve(l.Stdin))
		}
		for _, dir := range l.With {
			paths = append(paths, c.Resolve(dir))
		}
	}
	return paths
}

// ScoresAs reports whether two courses are the same, apart from their overrides and the layout of
// their files.
func (c *Course) ScoresAs(other *Course) bool {
	withoutOverrides := func(c Course) Course {
		c.Text, c.Path, c.keyLines = "", "", nil
		c.Overrides = nil
		c.Settings = settings.Settings{}
		c.Due = c.Due.UTC()
		return c
	}
	return c.Settings.Equal(other.Settings) && reflect.DeepEqual(withoutOverrides(*c), withoutOverrides(*other))
}
