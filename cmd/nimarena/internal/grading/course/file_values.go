package course

import (
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/width"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

// This file has a type for each kind of value in a course file. Each type refuses a bad value with its line.

// A text is one value that is not empty.
type text string

func (t *text) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.ScalarNode || n.Value == "" {
		return refuse(n, "expected one value here")
	}
	if strings.IndexAny(n.Value, "“”‘’") == 0 {
		return refuse(n, "%s has curly quotes: use straight ones", n.Value)
	}
	*t = text(n.Value)
	return nil
}

// A list may be written without its brackets if it has one item.
type list[T ~string] []T

func (l *list[T]) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.SequenceNode {
		return n.Decode((*[]T)(l))
	}
	*l = make(list[T], 1)
	return n.Decode(&(*l)[0])
}

// A nameList is a list of names. It refuses "a, b" without brackets, which YAML would read as one
// name.
type nameList[T ~string] []T

func (l *nameList[T]) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode && strings.ContainsAny(n.Value, ",;") {
		return refuse(n, "a list has brackets and commas: write [%s]", strings.ReplaceAll(n.Value, ";", ","))
	}
	return (*list[T])(l).UnmarshalYAML(n)
}

func stringsOf[T ~string](values []T) []string {
	var all []string
	for _, value := range values {
		all = append(all, string(value))
	}
	return all
}

// A className names a class or a module. A file's name in its place would match no bot.
type className string

func (c *className) UnmarshalYAML(n *yaml.Node) error {
	name, extension := n.Value, path.Ext(n.Value)
	if external.IsSource(name) || extension == ".class" {
		return refuse(n, "%s is a file: name the class or module, as in %s",
			name, strings.TrimSuffix(path.Base(name), extension))
	}
	if err := checkForTypo(n); err != nil {
		return err
	}
	return (*text)(c).UnmarshalYAML(n)
}

// A fileName names a file that students must hand in.
type fileName string

// neverFound matches a pattern, a hidden file, a folder, and a path that is not plainly written.
var neverFound = regexp.MustCompile(`[*?\\]|(^|/)[./]|/$`)

func (f *fileName) UnmarshalYAML(n *yaml.Node) error {
	if neverFound.MatchString(n.Value) {
		return refuse(n, "%s would never be found: name one file that is not hidden, "+
			"as in readme.txt or src/Main.java", n.Value)
	}
	if err := checkForTypo(n); err != nil {
		return err
	}
	return (*text)(f).UnmarshalYAML(n)
}

// checkForTypo refuses a typo in the name of a class or a file. Such a name would match
// nothing, so every student would lack the file, or be free to use the forbidden class.
func checkForTypo(n *yaml.Node) error {
	isFullWidth := func(r rune) bool {
		isLetterOrDigit := unicode.IsLetter(r) || unicode.IsDigit(r)
		return isLetterOrDigit && width.LookupRune(r).Kind() == width.EastAsianFullwidth
	}

	switch {
	case strings.HasSuffix(n.Value, "."):
		return refuse(n, "%q ends in a full stop: remove it", n.Value)
	case strings.ContainsFunc(n.Value, isFullWidth):
		return refuse(n, "%q has full-width letters or digits: write %s", n.Value, width.Fold.String(n.Value))
	}
	return nil
}

// A language is one in which nimarena can build a bot.
type language string

func (l *language) UnmarshalYAML(n *yaml.Node) error {
	file, _, err := external.Starter(n.Value, "bot")
	if err != nil {
		return refuse(n, "%v; for another language, remove this line and add the keys build and run", err)
	}
	*l = language(external.Language(file))
	return nil
}

// hints say how much a student is told of a mistake.
type hints advice.Hints

func (h *hints) UnmarshalYAML(n *yaml.Node) error {
	switch advice.Hints(n.Value) {
	case advice.NoHints, advice.PositionHints, advice.StrategyHints:
		*h = hints(n.Value)
		return nil
	}
	return refuse(n, "hints is none, position or strategy")
}

// boards are the piles within which bots are checked.
type boards [][]int

func (b *boards) UnmarshalYAML(n *yaml.Node) error {
	const example = "write the boards as a list of lists, such as [[1, 2, 3, 4, 5], [21]]"
	if n.Kind != yaml.SequenceNode || len(n.Content) == 0 {
		return refuse(n, example)
	}

	for _, board := range n.Content {
		var sizes []string
		if board.Decode(&sizes) != nil {
			return refuse(board, example)
		}
		piles, err := nim.ParsePiles(strings.Join(sizes, " "))
		if err != nil {
			return refuse(board, "%v", err)
		}
		*b = append(*b, piles)
	}
	return nil
}

// A deadline needs its time zone, since a download's times may be in another one.
type deadline time.Time

func (d *deadline) UnmarshalYAML(n *yaml.Node) error {
	// People write "2026-11-19 16:00 -05:00", where the layouts have a T and no spaces.
	compact := strings.ReplaceAll(strings.Replace(n.Value, " ", "T", 1), " ", "")
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00"} {
		if at, err := time.Parse(layout, compact); err == nil {
			*d = deadline(at)
			return nil
		}
	}
	return refuse(n, "%q needs a date, a time and a time zone, as in 2026-11-19T16:00:00-05:00", n.Value)
}

// A timeout is a time above zero.
type timeout time.Duration

func (t *timeout) UnmarshalYAML(n *yaml.Node) error {
	d, err := time.ParseDuration(n.Value)
	if err != nil || d <= 0 {
		return refuse(n, "timeout is a time with its unit, such as 10s")
	}
	*t = timeout(d)
	return nil
}

// A boolean is true or false.
type boolean bool

func (t *boolean) UnmarshalYAML(n *yaml.Node) error {
	if n.Decode((*bool)(t)) != nil {
		return refuse(n, "expected true or false here")
	}
	return nil
}

// points are a number from 0 to maxPoints.
type points float64

const maxPoints = 1_000_000

func (p *points) UnmarshalYAML(n *yaml.Node) error { return decodeNumber(n, maxPoints, (*float64)(p)) }

// A share is a number from 0 to 1.
type share float64

func (s *share) UnmarshalYAML(n *yaml.Node) error { return decodeNumber(n, 1, (*float64)(s)) }

// decodeNumber reads a number from 0 to limit.
func decodeNumber(n *yaml.Node, limit int, to *float64) error {
	x, err := strconv.ParseFloat(n.Value, 64)
	if err != nil || math.IsNaN(x) || x < 0 || x > float64(limit) {
		return refuse(n, "%q is not a number from 0 to %s; a decimal has a point, as in 0.5",
			n.Value, prose.Number(limit))
	}
	*to = x
	return nil
}
