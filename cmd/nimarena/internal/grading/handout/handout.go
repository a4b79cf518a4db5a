package handout

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/internal/textfile"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

const (
	courseName = "course.yaml"
	// opening marks the course file of a handout, and the zip file.
	opening = "# From nimarena handout. To see your score, run this in this folder: nimarena check .\n"
	// keptDir has what the course file names.
	keptDir = ".course"
	// givenDir has the originals of the given files, by which a student's own check sees what they have changed.
	givenDir = keptDir + "/given"
)

// CourseFor returns the course file of the handout that a folder or a file belongs to, or nothing.
func CourseFor(path string) string {
	for _, dir := range []string{path, filepath.Dir(path)} {
		file := filepath.Join(dir, courseName)
		isWithin := dir == path || external.IsSource(path)
		if isWithin && strings.HasPrefix(textfile.Source(submission.ReadFile(file)), opening) {
			return file
		}
	}
	return ""
}

// A Handout is what students are given, made from the course file and nothing else.
type Handout struct {
	Course  *course.Course
	Rules   nim.Rules
	Boards  [][]int
	Include []string

	files map[string][]byte
}

// Write writes the zip file. It replaces no other kind of file.
func (h *Handout) Write(to string) error {
	_, err := os.Stat(to)
	if err == nil && !bytes.HasSuffix(submission.ReadFile(to), []byte(opening)) {
		return fmt.Errorf("%s exists and is another kind of file: choose another name", to)
	}
	h.files = map[string][]byte{}
	if err := h.addGiven(); err != nil {
		return err
	}
	if err := h.addStub(); err != nil {
		return err
	}
	public := h.Course.Without(func(l course.Line) bool { return l.Hidden || l.With != nil })
	h.files[courseName], err = h.courseFile(public)
	if err != nil {
		return err
	}
	h.files[taskName] = []byte(h.task())
	return disk.WriteAtomically(to, func(w io.Writer) error {
		out := zip.NewWriter(w)
		err := out.SetComment(opening)
		for _, name := range slices.Sorted(maps.Keys(h.files)) {
			f, failure := out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
			if failure == nil {
				_, failure = f.Write(h.files[name])
			}
			err = cmp.Or(err, failure)
		}
		return cmp.Or(err, out.Close())
	})
}

// addGiven adds the course's own code. It refuses a folder that holds what students must not have.
func (h *Handout) addGiven() error {
	c := h.Course
	secrets := []string{c.Path, c.Private()}
	for _, l := range c.Rubric {
		for _, dir := range l.With {
			secrets = append(secrets, c.Resolve(dir))
		}
		if l.Hidden && l.Stdin != "" {
			secrets = append(secrets, c.Resolve(l.Stdin))
		}
	}
	for _, dir := range h.Include {
		paths, err := submission.List(dir)
		for _, file := range paths {
			isSecret := func(secret string) bool { return disk.Inside(disk.Resolve(file), disk.Resolve(secret)) }
			if slices.ContainsFunc(secrets, isSecret) {
				return fmt.Errorf("include would hand out %s, which is secret: give it a folder of its own", file)
			}
			name, _ := filepath.Rel(dir, file) // it is in there
			name = filepath.ToSlash(name)
			err = errors.Join(err, h.add(name, file), h.add(path.Join(givenDir, name), file))
		}
		if err != nil {
			return err
		}
	}
	delete(h.files, path.Join(givenDir, taskName))
	if h.files["Game.java"] != nil && h.files[rulesName] == nil && h.Rules != (nim.Rules{}) {
		return errors.New("this course's Game.java and Genius know only plain misère Nim, unlike its course file: " +
			"run nimarena new course, and take the folders starter and private from that")
	}
	return nil
}

func (h *Handout) add(name, from string) (err error) {
	h.files[name], err = os.ReadFile(from)
	return err
}

// addStub adds a bot to start from, unless the course has its own.
func (h *Handout) addStub() error {
	entry := cmp.Or(h.Course.Settings.Entry, submission.DefaultEntry)
	if h.Course.Language == "" || !h.Course.HasBot() {
		return nil
	}
	name, stub, err := external.Starter(h.Course.Language, entry)
	if h.files[rulesName] != nil {
		stub, _ = templates.ReadFile("template/java/MyPlayer.java") // it is embedded
		stub = bytes.ReplaceAll(stub, []byte(submission.DefaultEntry), []byte(strings.TrimSuffix(name, ".java")))
	} else if h.Course.Language == "java" && h.Course.Implements != "" {
		stub = bytes.Replace(stub, []byte(" {\n"), []byte(" implements "+h.Course.Implements+" {\n"), 1)
	}
	if h.files[name] == nil {
		h.files[name] = stub
	}
	return err
}

// courseFile is written from the keys that students may have, so that no other can slip through.
func (h *Handout) courseFile(c *course.Course) (text []byte, err error) {
	keys := map[string]any{
		"version": 1, "name": c.Name, "language": c.Language, "implements": c.Implements, "forbid": c.Forbid,
		"require": c.Require, "boards": c.Boards, "hints": string(c.Hints),
	}
	for key, value := range c.Settings.Only(settings.Public).Keys() {
		keys[key] = value
	}
	for name := range h.files {
		if strings.HasPrefix(name, keptDir) {
			keys["include"] = givenDir
		}
	}
	if adapter := c.Settings.Adapter; adapter != "" {
		name := path.Join(keptDir, filepath.Base(adapter))
		keys["adapter"] = name
		err = h.add(name, adapter)
	}
	lines := []map[string]any{}
	for i, l := range c.Rubric {
		line := map[string]any{
			"check": l.Check, "manual": l.Manual, "name": l.Name, "run": l.Run, "bonus": l.Bonus, "needs": l.Needs,
			"above": l.Above, "expect": l.Expect, "timeout": l.Timeout,
		}
		if l.Stdin != "" {
			name := path.Join(keptDir, fmt.Sprintf("input-%d.txt", i+1))
			line["stdin"] = name
			err = errors.Join(err, h.add(name, c.Resolve(l.Stdin)))
		}
		line = withoutZeros(line)
		line["points"] = l.Points
		lines = append(lines, line)
	}
	if len(lines) == 0 { // with no rubric at all, the default one would apply
		lines = append(lines, map[string]any{"check": course.Compiles, "points": 0})
	}
	keys["rubric"] = lines
	var top yaml.Node
	err = errors.Join(err, top.Encode(withoutZeros(keys)))
	for _, value := range top.Content {
		value.Style |= yaml.FlowStyle
		if len(value.Content) > 0 && value.Content[0].Kind == yaml.MappingNode {
			value.Style = 0 // the rubric reads best with its lines apart
		}
	}
	text, failure := yaml.Marshal(&top)
	return append([]byte(opening), text...), errors.Join(err, failure)
}

func withoutZeros(keys map[string]any) map[string]any {
	maps.DeleteFunc(keys, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
	return keys
}

// task puts the instructor's own words between the rules and the rubric.
func (h *Handout) task() string {
	c := h.Course
	parts := []string{cmp.Or(c.Name, "Nim")}
	if c.Plays() {
		var boards []string
		for _, board := range h.Boards {
			boards = append(boards, prose.Piles(board))
		}
		checked := "Your player is asked for a move in every position within the piles " +
			strings.Join(boards, ", and within ")
		if c.HiddenBoards != nil {
			checked += ". It is graded on other piles too, so it has to work for any"
		}
		parts = append(parts, prose.Wrap(fmt.Sprintf("The game is %v. Two players take turns, and a move takes sticks "+
			"from a single pile. The game ends when no move is left.\n\n%s.", h.Rules, checked), 80))
	}
	parts = append(parts, strings.TrimSpace(textfile.Source(h.files[taskName])))
	if c.Require != nil {
		parts = append(parts, prose.Wrap("Hand in: "+strings.Join(c.Require, ", ")+".", 80))
	}
	if !c.Due.IsZero() {
		parts = append(parts, "It is due on "+c.Due.Format("Monday, 2 January 2006, at 15:04 (UTC-07:00)."))
	}
	if c.LatePerDay > 0 {
		parts = append(parts, fmt.Sprintf("Each late day that is begun costs %.4g%% of your points.", 100*c.LatePerDay))
	}
	if c.LatePenalty > 0 {
		parts = append(parts, fmt.Sprintf("Late work loses %.4g%% of its points.", 100*c.LatePenalty))
	}
	rubric := "Points, of " + course.Points(new(c.Max())) + ":\n"
	for _, l := range c.Rubric {
		title := c.Title(l)
		if l.Hidden {
			title = "A further check"
		}
		title += course.Result{Bonus: l.Bonus}.BonusText()
		rubric += fmt.Sprintf("\n  %5s  %s", course.Points(&l.Points), title)
	}
	parts = append(parts, rubric, "If you have nimarena, run this in this folder to see how your work does:\n\n"+
		"    nimarena check .\n")
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}
