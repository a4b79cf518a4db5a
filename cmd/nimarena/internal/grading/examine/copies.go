package examine

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players/external"
)

const (
	// minWords is how many names, keywords and numbers a program must have of its own before a
	// match counts as a copy. A bot that takes one stick has up to 40, and a perfect one has 50 or
	// more.
	minWords = 45
	// minGivenTokens is how many tokens in a row must be as in a starter, for them to count as given.
	minGivenTokens = 16
	// anyName is the token that replaces every name.
	anyName = "_"
)

// A Comparer finds programs that are copies of each other. Code that all students were given does
// not make a program a copy.
type Comparer struct {
	given map[string]bool // every sequence of minGivenTokens tokens in that code
}

// NewComparer returns the Comparer for a course with those folders of its own code.
func NewComparer(include []string) *Comparer {
	c := &Comparer{given: map[string]bool{}}
	addGiven := func(tokens []string) {
		for i := minGivenTokens; i <= len(tokens); i++ {
			c.given[strings.Join(tokens[i-minGivenTokens:i], " ")] = true
		}
	}

	for _, language := range []string{"go", "python", "java", "js"} {
		name, source, _ := external.Starter(language, submission.DefaultEntry) // Each of these languages has a starter.
		addGiven(tokensOf(name, source))
	}

	for _, dir := range include {
		for _, name := range sourcesIn(dir) {
			addGiven(tokensOf(name, submission.ReadFile(filepath.Join(dir, name))))
		}
	}
	return c
}

// sourcesIn returns the paths of a folder's sources, relative to that folder.
func sourcesIn(dir string) (names []string) {
	paths, _ := submission.List(dir) // A missing folder has no sources.
	for _, path := range paths {
		if external.IsSource(path) {
			name, _ := filepath.Rel(dir, path) // The file is within that folder.
			names = append(names, name)
		}
	}
	return names
}

// Shape returns a hash that is the same for programs that differ only in names, comments and
// layout. It hashes the bot or, if the bot is too short, all of the student's own sources. It is
// empty for a program that is too short, or too like a starter, to count as a copy.
func (c *Comparer) Shape(dir string, p course.Program) string {
	shape := c.shapeOf(dir, p.Bot)
	if shape == "" {
		shape = c.shapeOf(dir, p.Files...)
	}
	return shape
}

// PrivateShapes returns the names of the instructor's solutions in dir, by their [Comparer.Shape].
// A solution is a single source, or all the sources of one folder.
func PrivateShapes(dir string, include []string) map[string][]string {
	names := map[string][]string{}
	if sourcesIn(dir) == nil {
		return names
	}

	c := NewComparer(include)
	folders := map[string][]string{}
	for _, name := range sourcesIn(dir) {
		shape := c.shapeOf(dir, name)
		names[shape] = append(names[shape], filepath.ToSlash(filepath.Join(filepath.Base(dir), name)))
		folders[filepath.Dir(name)] = append(folders[filepath.Dir(name)], name)
	}

	for folder, files := range folders {
		shape := c.shapeOf(dir, files...)
		if names[shape] == nil {
			names[shape] = []string{filepath.ToSlash(filepath.Join(filepath.Base(dir), folder))}
		}
	}
	delete(names, "")
	return names
}

// shapeOf hashes the tokens of some sources, in any order. It returns "" if they have too few
// words of their own.
func (c *Comparer) shapeOf(dir string, names ...string) string {
	var texts []string
	own := 0
	for _, name := range names {
		tokens := tokensOf(name, submission.ReadFile(filepath.Join(dir, name)))
		text := strings.Join(tokens, " ")
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
			own += c.ownWords(tokens)
		}
	}

	if own < minWords {
		return ""
	}
	slices.Sort(texts)
	return submission.Hash([]byte(strings.Join(texts, "\n")))
}

// ownWords counts the words that are not part of the code that students were given.
func (c *Comparer) ownWords(tokens []string) (count int) {
	givenUntil := 0
	for i, token := range tokens {
		end := min(i+minGivenTokens, len(tokens))
		if c.given[strings.Join(tokens[i:end], " ")] {
			givenUntil = end
		}
		if i >= givenUntil && identifier.MatchString(token) {
			count++
		}
	}
	return count
}

// tokensOf splits a source into tokens. It leaves out the package clause, comments, strings and
// white space, and replaces every name by the same word.
func tokensOf(name string, source []byte) (tokens []string) {
	lexer := lexers.Get(external.Language(name))
	if lexer == nil || source == nil {
		return nil
	}

	code := packageLine.ReplaceAllString(external.Code(name, source), "")
	all, _ := chroma.Tokenise(lexer, nil, code+"\n") // After an error, the source has no shape.
	for _, t := range all {
		switch {
		case t.Type.InCategory(chroma.Comment), t.Type.InSubCategory(chroma.LiteralString):
			continue
		case t.Type.InCategory(chroma.Keyword), t.Type.InCategory(chroma.Literal), t.Type == chroma.OperatorWord:
			tokens = append(tokens, strings.Fields(t.Value)...)
		default:
			// A lexer cuts names and signs in different places as the layout changes.
			for _, piece := range nameOrSign.FindAllString(t.Value, -1) {
				tokens = append(tokens, identifier.ReplaceAllString(piece, anyName))
			}
		}
	}
	return tokens
}

var (
	identifier  = regexp.MustCompile(`[\pL\pM\pN_$]+`)
	packageLine = regexp.MustCompile(`^\s*package\s+[\w.]+`)
	nameOrSign  = regexp.MustCompile(identifier.String() + `|[^\s;]`)
)
