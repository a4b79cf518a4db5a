// Package handout writes a new course, and packs the files that its students are given.
package handout

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"text/template"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

//go:embed template
var templates embed.FS

// These are the tasks that a new course can set.
const (
	BotTask     = "bot"
	ConsoleTask = "console"
)

// taskName is the file that tells students what to do.
const taskName = "ASSIGNMENT.txt"

// A Plan says what course to write.
type Plan struct {
	Task, Language string
	Rules          nim.Rules
	Piles          []int // nil for boards that suit the rules
}

// NewCourse writes a course in a new or empty folder. It builds the course in a temporary
// folder first, so that a failure leaves no half-made course. It reports whether it
// could add a copy of this program, which Gradescope needs and which must be for Linux.
func NewCourse(ctx context.Context, dir string, plan Plan) (hasProgram bool, err error) {
	entries, err := os.ReadDir(dir)
	isUnreadable := err != nil && !errors.Is(err, fs.ErrNotExist)
	if len(entries) > 0 || isUnreadable {
		return false, fmt.Errorf("%s already exists, and was not changed: choose a new folder", dir)
	}

	draft, err := os.MkdirTemp("", "nimarena-course-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(draft)

	switch plan.Task {
	case BotTask:
		err = writeBotTask(ctx, draft, plan)
	case ConsoleTask:
		err = writeConsoleTask(draft, plan)
	default:
		err = fmt.Errorf("there is no task %q: choose %s or %s", plan.Task, BotTask, ConsoleTask)
	}
	if err != nil {
		return false, err
	}
	if err := writeAutograder(ctx, draft); err != nil {
		return false, err
	}

	hasProgram = runtime.GOOS == "linux" && runtime.GOARCH == "amd64" && copySelf(draft) == nil
	return hasProgram, os.CopyFS(dir, os.DirFS(draft))
}

// copyTemplate copies a folder of the embedded templates.
func copyTemplate(from, to string) error {
	files, _ := fs.Sub(templates, "template/"+from) // Sub fails only for an invalid name.
	return os.CopyFS(to, files)
}

// goTemplateSuffix ends the name of each Go template, so that Go's tools do not take it for part of
// this module.
const goTemplateSuffix = ".txt"

// templateText returns an embedded file.
func templateText(name string) string {
	data, _ := templates.ReadFile("template/" + name) // The tests read each name that is used.
	return string(data)
}

// playCommands has the command that starts the handed-out game, in each language but Java.
var playCommands = map[string]string{"python": "python3 play.py", "js": "node play.js", "go": "go run ."}

// writeGame adds the game to a new course in Python, JavaScript or Go.
func writeGame(starter, language string, rules nim.Rules, start []int) error {
	if err := copyTemplate(language+"/starter", starter); err != nil {
		return err
	}
	if language == "go" {
		for _, name := range []string{"go.mod", "play.go"} {
			path := filepath.Join(starter, name)
			if err := os.Rename(path+goTemplateSuffix, path); err != nil {
				return err
			}
		}
	}

	if err := os.WriteFile(filepath.Join(starter, jsonRulesName), jsonRules(rules, start), 0o666); err != nil {
		return err
	}
	return submission.WriteChecksums(starter)
}

func writeConsoleTask(dir string, plan Plan) error {
	if !strings.EqualFold(plan.Language, "java") || plan.Rules != (nim.Rules{}) || plan.Piles != nil {
		return errors.New("the console task is in Java, and fixes its own rules and rows: leave out the other flags")
	}
	return copyTemplate(ConsoleTask, dir)
}

func writeBotTask(ctx context.Context, dir string, plan Plan) error {
	bot, _, err := external.Starter(plan.Language, submission.DefaultEntry)
	if err != nil {
		return err
	}

	boards := plan.boards()
	for _, board := range boards {
		if err := plan.Rules.ValidateStart(board); err != nil {
			return fmt.Errorf("%w; choose a board with --piles", err)
		}
	}

	language := external.Language(bot)
	values := map[string]any{
		"Bot": bot, "Language": language, "Java": language == "java", "Play": playCommands[language],
		"Rules": rulesLines(plan.Rules), "Boards": yamlList(boards),
	}
	if err := copyTemplate(BotTask, dir); err != nil {
		return err
	}

	starter := filepath.Join(dir, "starter")
	for _, path := range []string{filepath.Join(dir, "course.yaml"), filepath.Join(starter, taskName)} {
		if err := fillIn(path, values); err != nil {
			return err
		}
	}

	if language != "java" {
		return writeGame(starter, language, plan.Rules, boards[0])
	}
	return writeJavaGame(ctx, dir, plan.Rules, boards[0])
}

// fillIn replaces a copied template by its text for those values.
func fillIn(path string, values map[string]any) error {
	var text bytes.Buffer
	if err := template.Must(template.ParseFiles(path)).Execute(&text, values); err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o666)
}

// boards returns the starting positions of the course. They are larger when the
// rules list the allowed takes, because a small pile then has few moves.
func (p Plan) boards() [][]int {
	switch {
	case p.Piles != nil:
		return [][]int{p.Piles}
	case !p.Rules.Takes.IsZero():
		return [][]int{{7, 9, 11}, {14, 19}}
	}
	return [][]int{{1, 2, 3, 4, 5}, {3, 4, 5}}
}

// rulesLines returns the lines of a course file that state the rules.
func rulesLines(rules nim.Rules) (lines []string) {
	if rules.Normal {
		lines = append(lines, "normal: true")
	}

	switch {
	case rules.Takes == nim.Squares():
		lines = append(lines, "takes: squares")
	case !rules.Takes.IsZero():
		lines = append(lines, "takes: "+yamlList(rules.Takes))
	case rules.MaxTake == nim.Half:
		lines = append(lines, "max_take: half")
	case rules.MaxTake > 0:
		lines = append(lines, fmt.Sprint("max_take: ", rules.MaxTake))
	}
	return lines
}

// yamlList formats a list of numbers, or a list of such lists, as one line of YAML.
func yamlList(numbers any) string {
	text, _ := json.Marshal(numbers) // Numbers always encode.
	return strings.ReplaceAll(string(text), ",", ", ")
}

// copySelf copies the running program into dir.
func copySelf(dir string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	data, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "nimarena"), data, 0o755)
}
