package course

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/disk"
)

const (
	// version is the version of the course file that this release reads.
	version = 1
	// maxFileSize leaves room for an override for each of several thousand students.
	maxFileSize = 256 << 10
)

// A file is a course file as it is written. The type of each field checks that field's value.
type file struct {
	Version      text                `yaml:"version"`
	Name         text                `yaml:"name"`
	Language     language            `yaml:"language"`
	Implements   className           `yaml:"implements"`
	Forbid       nameList[className] `yaml:"forbid"`
	Require      nameList[fileName]  `yaml:"require"`
	HandOut      nameList[fileName]  `yaml:"hand_out"`
	Boards       boards              `yaml:"boards"`
	HiddenBoards boards              `yaml:"hidden_boards"`
	Hints        hints               `yaml:"hints"`
	Due          deadline            `yaml:"due"`
	LatePerDay   share               `yaml:"late_per_day"`
	LatePenalty  share               `yaml:"late_penalty"`
	Rubric       rubric              `yaml:"rubric"`
	Overrides    overrides           `yaml:"overrides"`

	LanguageVersion languageVersion       `yaml:"language_version"`
	Packages        nameList[packageName] `yaml:"packages"`

	// Others has the remaining keys. Each of them must be a setting that a course may have.
	Others map[string]list[text] `yaml:",inline"`
}

// Read reads a course file. The encoding applies only if the file is not Unicode, and may be empty.
func Read(path, encoding string) (*Course, error) {
	text, err := ReadText(path, encoding)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// ReadText returns the text of a course file.
func ReadText(path, encoding string) (string, error) {
	data, err := disk.ReadLimited(path, maxFileSize)
	if errors.Is(err, disk.ErrTooLarge) {
		return "", fmt.Errorf("%s is too large for a course file, which may have %d KB", path, maxFileSize>>10)
	}
	if err != nil {
		return "", err
	}
	return sheet.Text(path, data, encoding)
}

// Parse reads the text of the course file at path. An error names its line.
func Parse(path, text string) (*Course, error) {
	c := &Course{Text: text, Path: path}
	if err := c.parse(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (c *Course) parse() error {
	top, err := parseYAML(c.Text)
	if err != nil {
		return err
	}
	if err := checkVersion(top); err != nil {
		return err
	}
	if err := checkNoValueIsMissing(top); err != nil {
		return err
	}

	var f file
	if err := decodeKeys(top, &f); err != nil {
		return err
	}

	c.keyLines = keyLines(top)
	c.fill(f)
	if err := c.readSettings(f.Others); err != nil {
		return err
	}
	return cmp.Or(c.checkKeysAgree(), c.checkInstallKeys())
}

// parseYAML returns the one document in a text.
func parseYAML(text string) (*yaml.Node, error) {
	// Text that is pasted from a web page is often indented with no-break spaces.
	in := yaml.NewDecoder(strings.NewReader(strings.ReplaceAll(text, "\u00a0", " ")))

	var document yaml.Node
	err := in.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("line 1: the file is empty: start it with version: %d", version)
	}
	if err != nil {
		return nil, fmt.Errorf("%w. A course file is plain text in YAML: indent with spaces, "+
			`and write / in place of \ in a path`, yamlError(err))
	}

	// The library refuses a key that is given twice, and aliases that would fill the memory.
	if err := document.Decode(new(any)); err != nil {
		return nil, yamlError(err)
	}

	var next yaml.Node
	err = in.Decode(&next)
	isEnd := errors.Is(err, io.EOF) || (err == nil && isNull(next.Content[0]))
	if !isEnd {
		return nil, fmt.Errorf("line %d: the line --- ends the course file, but more text follows: remove that line",
			max(next.Line, 1))
	}
	return document.Content[0], nil
}

// checkVersion refuses a version that this release cannot read. It runs first, because another
// version may have other keys.
func checkVersion(top *yaml.Node) error {
	var f struct {
		Version yaml.Node `yaml:"version"`
	}
	if err := decodeKeys(top, &f); err != nil {
		return err
	}

	switch {
	case f.Version.IsZero():
		return refuse(top, "the file needs the line version: %d", version)
	case f.Version.Value != strconv.Itoa(version):
		return refuse(&f.Version, "this release reads version %d of the course file, not %q", version, f.Version.Value)
	}
	return nil
}

// fill copies the values of a decoded file into the course.
func (c *Course) fill(f file) {
	c.Name = string(f.Name)
	c.Language = string(f.Language)
	c.LanguageVersion = string(f.LanguageVersion)
	c.Packages = stringsOf(f.Packages)
	c.Implements = string(f.Implements)
	c.Forbid = stringsOf(f.Forbid)
	c.HandOut = stringsOf(f.HandOut)
	c.Require = stringsOf(f.Require)
	c.Boards = f.Boards
	c.HiddenBoards = f.HiddenBoards
	c.Hints = advice.Hints(f.Hints)
	c.Due = time.Time(f.Due)
	c.LatePerDay = float64(f.LatePerDay)
	c.LatePenalty = float64(f.LatePenalty)
	c.Overrides = f.Overrides

	c.Rubric = f.Rubric
	if c.Rubric == nil {
		c.Rubric = c.impliedRubric()
	}
}

// readSettings reads the keys that stand for flags, in the order of their lines.
func (c *Course) readSettings(values map[string]list[text]) error {
	byLine := func(a, b string) int { return cmp.Or(c.keyLines[a]-c.keyLines[b], strings.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(values), byLine) {
		err := c.Settings.SetKey(key, stringsOf(values[key]))
		if errors.Is(err, settings.ErrUnknownKey) {
			err = fmt.Errorf("%w: the keys are %s, and the flags of check, such as move_time",
				err, strings.Join(keysOf[file](), ", "))
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", c.keyLines[key], err)
		}
	}

	c.Settings = c.Settings.MapPaths(c.Resolve)
	return nil
}

// checkKeysAgree refuses a key that would have no effect because of another key.
func (c *Course) checkKeysAgree() error {
	refuseKey := func(key, why string) error { return refuseLine(c.keyLines[key], "%s", why) }

	switch {
	case c.Settings.Piles != nil && c.Boards != nil:
		return refuseKey("piles", "piles and boards are both given: keep one of them")
	case c.Implements != "" && c.Language == "go":
		return refuseKey("implements", "implements cannot be checked in Go: leave this line out")
	case c.LatePerDay > 0 && c.LatePenalty > 0:
		return refuseKey("late_per_day", "late_per_day and late_penalty are both given: keep one of them")
	case c.HiddenBoards != nil && !c.Plays():
		return refuseKey("hidden_boards",
			"no line of the rubric checks a bot's play, so hidden_boards would have no effect")
	}
	return nil
}

// overrides are the scores that a course file sets, by student.
type overrides map[string]Override

// A writtenOverride is an override as it is written. Score is nil if the key is missing.
type writtenOverride struct {
	Score  *points `yaml:"score"`
	Reason text    `yaml:"reason"`
}

func (o *overrides) UnmarshalYAML(n *yaml.Node) error {
	var students map[string]yaml.Node
	if err := decodeKeys(n, &students); err != nil {
		return err
	}

	*o = overrides{}
	for _, student := range slices.Sorted(maps.Keys(students)) {
		node := students[student]
		written, err := decodeKnownKeys[writtenOverride](&node, "an override")
		if err != nil {
			return err
		}
		if written.Score == nil {
			return refuse(&node, "the override for %s needs a score", student)
		}
		(*o)[student] = Override{Score: float64(*written.Score), Reason: string(written.Reason)}
	}
	return nil
}
