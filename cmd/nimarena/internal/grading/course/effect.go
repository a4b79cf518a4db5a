package course

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/players/external"
)

// checkClasses refuses a file's name in place of a class's, which no bot would match.
func checkClasses(n *yaml.Node, classes ...string) error {
	for _, name := range classes {
		extension := path.Ext(name)
		if external.IsSource(name) || extension == ".class" {
			return refuse(n, "%s is a file: name the class or module, as in %s", name,
				strings.TrimSuffix(path.Base(name), extension))
		}
	}
	return nil
}

// neverFound matches a pattern, a hidden file, a folder, and a path that is not plainly written.
var neverFound = regexp.MustCompile(`[*?\\]|(^|/)[./]|/$`)

// checkFiles refuses a required file that every student would lack.
func checkFiles(n *yaml.Node, files []string) error {
	at := slices.IndexFunc(files, neverFound.MatchString)
	if at < 0 {
		return nil
	}
	return refuse(n, "%s would never be found: name one file that is not hidden, as in readme.txt or src/Main.java",
		files[at])
}

// checkWithOthers refuses a key that another one makes void.
func (c *Course) checkWithOthers(key, _ *yaml.Node) error {
	switch {
	case key.Value == "piles" && c.Boards != nil:
		return refuse(key, "piles and boards are both given: keep one of them")
	case key.Value == "implements" && c.Language == "go":
		return refuse(key, "implements cannot be checked in Go: leave this line out")
	case key.Value == "late_per_day" && c.LatePerDay > 0 && c.LatePenalty > 0:
		return refuse(key, "late_per_day and late_penalty are both given: keep one of them")
	case key.Value == "hidden_boards" && !c.Plays():
		return refuse(key, "no line of the rubric checks a bot's play, so hidden_boards would have no effect")
	}
	return nil
}
