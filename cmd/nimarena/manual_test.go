package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/internal/testkit"
)

const root = "../.."

var codeBlock = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")

// TestManual runs the code blocks of the README, the tutorial and the instructor's path, in a copy
// of the project. An sh block must succeed. In a console block, each "$ command" must also print
// what follows it, where "..." stands for any lines. A python or csv block is saved under its name,
// and a named yaml block is added to the end of that course file. A go block for another module is
// saved too, and any other go block must be part of the file that it names.
func TestManual(t *testing.T) {
	testkit.NeedProgram(t, "sh")
	dir := t.TempDir()
	clone, bin := filepath.Join(dir, "nimarena"), filepath.Join(dir, "bin")
	for _, part := range []string{"cmd", "examples", "internal", "nim", "players", "tournament"} {
		require.NoError(t, os.CopyFS(filepath.Join(clone, part), os.DirFS(filepath.Join(root, part))))
	}
	for _, file := range []string{"go.mod", "go.sum"} {
		require.NoError(t, os.WriteFile(filepath.Join(clone, file), []byte(read(t, file)), 0o600))
	}
	t.Setenv("GOBIN", bin)
	t.Setenv("GOFLAGS", "-trimpath "+os.Getenv("GOFLAGS")) // so that the copy's builds are cached
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("NIMARENA_CACHE", filepath.Join(dir, "cache"))

	for _, page := range []string{"README.md", "docs/library.md", "docs/tutorial.md", "docs/grading.md"} {
		require.NoError(t, errors.Join(os.RemoveAll(filepath.Join(clone, "bot.py")), os.RemoveAll(filepath.Join(clone, "grades"))))
		if page == "docs/grading.md" {
			clone = t.TempDir()
			writeClass(t, clone)
		}
		for _, block := range codeBlock.FindAllStringSubmatch(read(t, page), -1) {
			t.Run(page, func(t *testing.T) { runBlock(t, clone, block[1], block[2], block[3]) })
		}
	}
}

func runBlock(t *testing.T, dir, language, name, text string) {
	t.Helper()
	for hint, programs := range map[string]string{".py": "python3", "bots/*": "python3 javac node", "nimarena grade": "python3 javac node bwrap", "course": "python3 javac node bwrap"} {
		for program := range strings.FieldsSeq(programs) {
			if strings.Contains(text, hint) {
				testkit.NeedProgram(t, program)
			}
		}
	}
	shell := func(script string) string {
		var stderr strings.Builder
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir, cmd.Stderr = dir, &stderr
		out, err := cmd.Output()
		require.NoError(t, err, "%s\n%s", script, &stderr)
		return string(out)
	}
	switch language {
	case "go":
		if strings.HasPrefix(name, "../") {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		} else if name != "players/myplayer.go" { // TestRewritingMyPlayer runs that one.
			assert.Contains(t, read(t, name), text)
		}
	case "python", "csv":
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	case "yaml":
		checkCourseBlock(t, text)
		if name != "" {
			path := filepath.Join(dir, name)
			before, err := os.ReadFile(path)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(path, append(before, text...), 0o600))
		}
	case "sh":
		shell(strings.Replace(text, "go test ./...", "", 1)) // that one is running now
	case "console":
		for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(text, -1)[1:] {
			command, want, _ := strings.Cut(step, "\n")
			assert.Regexp(t, `(?s)\A`+strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`+"\n", ".*")+`\z`, shell(command))
		}
	default:
		t.Fatalf("nothing runs a block of %s", language)
	}
}

// checkCourseBlock requires a yaml block to be a course file, or a part of one.
func checkCourseBlock(t *testing.T, text string) {
	t.Helper()
	if !strings.HasPrefix(text, "version:") {
		text = "version: 1\n" + text
	}
	_, err := course.Parse("course.yaml", text)
	assert.NoError(t, err, text)
}

func TestYAMLBlocksArePartsOfACourseFile(t *testing.T) {
	checked := 0
	for _, page := range []string{"grading", "assignments", "course-file", "course-systems", "marking"} {
		for _, block := range codeBlock.FindAllStringSubmatch(read(t, "docs/"+page+".md"), -1) {
			if block[1] == "yaml" {
				checkCourseBlock(t, block[3])
				checked++
			}
		}
	}
	assert.Positive(t, checked)
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, err := fs.Glob(os.DirFS(root), "docs/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			_, err := os.Stat(filepath.Join(root, target))
			if assert.NoError(t, err, page) && link[2] != "" {
				text := strings.ReplaceAll(strings.ToLower(read(t, target)), ",", "") // An anchor has no commas.
				heading := "# " + strings.ReplaceAll(link[2], "-", " ") + "\n"
				hasHeading := strings.Contains(text, heading)
				assert.True(t, hasHeading, "%s links to %s", page, link[0])
			}
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, path))
	require.NoError(t, err)
	return string(data)
}
