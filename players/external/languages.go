package external

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/adapters"
)

// A language is one that has an adapter.
type language struct {
	names      []string
	extensions []string
	starter    string
	build      func(*job, context.Context) (*Program, error)
}

func languages() []language {
	return []language{
		{[]string{"go", "golang"}, []string{".go"}, "bot.go", (*job).golang},
		{[]string{"python", "py"}, []string{".py"}, "bot.py", (*job).python},
		{[]string{"java"}, []string{".java"}, "MyBot.java", (*job).java},
		{[]string{"js", "javascript", "node"}, []string{".js", ".mjs", ".cjs"}, "bot.js", (*job).javascript},
	}
}

func languageOf(path string) (language, bool) {
	for _, l := range languages() {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(path))) {
			return l, true
		}
	}
	return language{}, false
}

// IsSource reports whether path has the extension of a language with an adapter.
func IsSource(path string) bool {
	_, ok := languageOf(path)
	return ok
}

var javaClassName = regexp.MustCompile(`^\p{Lu}[\pL\pN_]*$`)

// Starter returns a working bot in a language (go, python, java or js), and
// where to save it: at path, with the language's extension if it has none.
func Starter(lang, path string) (file string, source []byte, err error) {
	all := languages()
	i := slices.IndexFunc(all, func(l language) bool { return slices.Contains(l.names, strings.ToLower(lang)) })
	if i < 0 {
		return "", nil, fmt.Errorf("unknown language %q: choose go, python, java or js", lang)
	}
	l := all[i]
	if filepath.Ext(path) == "" {
		path += l.extensions[0]
	} else if !slices.Contains(l.extensions, filepath.Ext(path)) {
		return "", nil, fmt.Errorf("%s is no name for a %s bot: end it in %s", path, l.names[0], l.extensions[0])
	}
	data, err := adapters.Starters.ReadFile("starters/" + l.starter)
	text := string(data)
	if stem := stemOf(path); javaClassName.MatchString(stem) && stem != "String" {
		text = strings.ReplaceAll(text, "MyBot", stem)
	}
	if filepath.Ext(path) == ".mjs" {
		text = strings.Replace(text, "module.exports =", "export", 1)
	}
	return path, []byte(text), err
}

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// findTool returns the first of the programs that is on PATH.
func findTool(what string, programs ...string) (string, error) {
	for _, name := range programs {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%w: %s is not on PATH; install %s", ErrNoToolchain, programs[0], what)
}

// A question is for a toolchain's own program, and has no bot's code in it.
type question struct {
	toolchain string   // as a user would install it
	programs  []string // the first on PATH is asked
	args      []string
	lines     int // that the answer has at least
}

// ask returns the lines of the answer, which is got once for each Builder.
func (b *Builder) ask(ctx context.Context, q question) ([]string, error) {
	return once(b, q.toolchain, func() ([]string, error) {
		program, err := findTool(q.toolchain, q.programs...)
		if err != nil {
			return nil, err
		}
		out, err := exec.CommandContext(ctx, program, q.args...).Output()
		lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(out), "\r", "")), "\n")
		if err != nil || len(lines) < q.lines {
			return nil, fmt.Errorf("%w: %s does not run: %v", ErrNoToolchain, program, err) //nolint:errorlint // err may be nil
		}
		return lines, nil
	})
}
