package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/testkit"
)

func TestCommandsFlagsAndJSONAreListed(t *testing.T) {
	var lines []string
	root := Nimarena(&command.App{})
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		lines = append(lines, cmd.CommandPath())
		cmd.Flags().VisitAll(func(f *pflag.Flag) { lines = append(lines, cmd.CommandPath()+" --"+f.Name) })
	}

	t.Setenv("NIMARENA_CACHE", t.TempDir())
	class, course := t.TempDir(), filepath.Join(t.TempDir(), "course.yaml")
	source, err := os.ReadFile("../../../../examples/bots/mine.go")
	require.NoError(t, errors.Join(err, os.WriteFile(filepath.Join(class, "a.go"), source, 0o600), os.WriteFile(course, []byte("version: 1"), 0o600)))
	const greedy = "../../../../examples/bots/mine.go --max-take 2 --seed 1" // it takes too much
	for _, line := range []string{
		"match random " + greedy + " --sprt 0,20", "match genius genius", "tournament random genius " + greedy,
		"check " + greedy, "check random", "check greedy --against take-one", "solve 3 4 5", "players",
		"grade " + class + " --no-sandbox --max-take 2 --seed 1 --out " + t.TempDir(), "check " + greedy + " --course " + course,
	} {
		var out strings.Builder
		args := strings.Fields(line + " --json")
		command.Run(t.Context(), Nimarena, args, nil, &out, io.Discard)
		var result any
		require.NoError(t, json.Unmarshal([]byte(out.String()), &result), line)
		lines = append(lines, fields("nimarena "+args[0]+" --json: ", result)...)
	}
	testkit.CheckListing(t, "../../../../docs/api/commands.txt", lines)
}

// A course file may hold the flags of check, and a graded folder those of grade. A flag
// that is not a setting would be refused in the first, and silently dropped from the second.
func TestTheFlagsOfCheckAndGradeAreSettings(t *testing.T) {
	a := &app{&command.App{}}
	var others []string
	for _, cmd := range []*cobra.Command{a.check(), a.grade()} {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !settings.IsFlag(f) {
				others = append(others, cmd.Name()+" --"+f.Name)
			}
		})
	}

	// The first two choose what one run does, and the third sets no-sandbox.
	assert.Equal(t, []string{"grade --force", "grade --rescore", "grade --sandbox"}, others)
}

// fields lists the path and type of each value that is not null.
func fields(path string, value any) (lines []string) {
	switch v := value.(type) {
	case nil:
	case map[string]any:
		for key, item := range v {
			lines = append(lines, fields(path+"."+key, item)...)
		}
	case []any:
		for _, item := range v {
			lines = append(lines, fields(path+"[]", item)...)
		}
	default:
		lines = append(lines, strings.Replace(fmt.Sprintf("%s %T", path, v), "float64", "number", 1))
	}
	return lines
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestResultsThatCannotBeWrittenAreAFailure(t *testing.T) {
	var stderr strings.Builder
	assert.Equal(t, 1, command.Run(t.Context(), Nimarena, []string{"solve", "3"}, nil, brokenWriter{}, &stderr))
	assert.Contains(t, stderr.String(), "no space left")
}

func TestCommandLinesStayText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("package shell tests the quoting for Windows")
	}
	assert.Equal(t, `'#1=a' 'it'\''s $(x)' '\x1b[2J' 'a\nb'`, command.ShellLine("#1=a", "it's $(x)", "\x1b[2J", "a\nb"))
}

func FuzzPlayerSpec(f *testing.F) {
	f.Add(`A=cmd:ruby "my bot.rb"`)
	f.Add("Weak=genius:skill=0.7")
	f.Fuzz(func(t *testing.T, arg string) {
		if strings.Contains(strings.ToLower(arg), "learner") {
			return // it would open the file that it names
		}
		if s, err := lineup.Parse(arg); err == nil {
			require.NotContains(t, s.Label, ":")
			require.True(t, s.Builtin.New != nil || s.Source.Path != "" || s.Folder != "" || len(s.Source.Command) > 0)
		}
	})
}

func FuzzFlagValues(f *testing.F) {
	f.Add("-5,5")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := command.ParseSPRT(text); err == nil {
			require.Equal(t, 1, strings.Count(text, ","))
		}
	})
}
