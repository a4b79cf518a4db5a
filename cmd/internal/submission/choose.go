package submission

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players/external"
)

// DefaultEntry is the name of the file to prefer, unless another is given.
const DefaultEntry = "MyPlayer"

// definesMove matches, in any of the languages, a move with a body.
var definesMove = regexp.MustCompile(`def\s+move\s*\(|func\s+(\([^)]*\)\s*)?Move\s*\(|` +
	`int\s*\[\]\s+\w+\s*\(\s*(final\s+)?int\s*(\[\]\s*\w+|\w+\s*\[\])\s*\)[^;{]*\{|` +
	`function\s+move\s*\(|\bmove\s*[=:]\s*(async\s+)?(function|\(|\w+\s*=>)|(?m:^\s*move\s*\(\w*\)\s*\{)`)

func (f file) isCalled(entry string) bool {
	return strings.EqualFold(f.name, entry) || strings.EqualFold(strings.TrimSuffix(f.name, filepath.Ext(f.name)), entry)
}

func (f file) looksLikeBot() bool {
	data, _ := os.ReadFile(f.path) // a file that can't be read is no candidate
	return definesMove.Match(data)
}

func (f file) isSource() bool { return external.IsSource(f.path) }

func filter(files []file, keep func(file) bool) []file {
	return slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !keep(f) })
}

// choose settles Bot or Problem: the file called entry, or else the only
// source, or else the only one that defines a move.
func (s *Submission) choose(entry string) {
	if s.Problem != "" {
		return
	}
	sources := filter(s.files, file.isSource)
	candidates := filter(sources, func(f file) bool { return f.isCalled(entry) })
	if len(candidates) == 0 {
		if candidates = sources; len(sources) > 1 {
			candidates = filter(sources, file.looksLikeBot)
		}
	}
	switch {
	case len(candidates) == 1:
		s.Bot = candidates[0].path
		for _, p := range s.Paths {
			if rest, err := filepath.Rel(p, s.Bot); err == nil && rest != "." && filepath.IsLocal(rest) {
				s.Folder = p
			}
		}
	case len(candidates) > 1:
		s.Problem = fmt.Sprintf("several candidates (%s): just one should be called %s", s.list(candidates), plain.Name(entry))
	case slices.ContainsFunc(s.files, func(f file) bool { return strings.EqualFold(filepath.Ext(f.name), ".zip") }):
		s.Problem = "no bot found, but a zip file: unpack it into a folder (" + s.list(s.files) + ")"
	case len(s.files) == 0:
		s.Problem = "no bot found: there is no file (links are not followed)"
	default:
		s.Problem = "no bot found: no .go, .py, .java or .js file with a move among " + s.list(s.files)
	}
}

func (s *Submission) list(files []file) string {
	var names []string
	for _, f := range files {
		name, err := filepath.Rel(s.Paths[0], f.path)
		if err != nil || name == "." || !filepath.IsLocal(name) {
			name = filepath.Base(f.path)
		}
		names = append(names, plain.Name(filepath.ToSlash(name)))
	}
	return plain.List(names, 5)
}

// Restore copies a flat export's sources under parent with the names that the
// student gave them, where there are several that must find each other.
func (s *Submission) Restore(parent string) error {
	sources := filter(s.files, file.isSource)
	if s.Bot == "" || s.Folder != "" || len(sources) < 2 {
		return nil
	}
	contents, sum, bot := map[string][]byte{}, sha256.New(), ""
	for _, f := range sources {
		data, err := os.ReadFile(f.path)
		if err != nil {
			return err
		}
		if fmt.Fprintf(sum, "%q %q", f.path, data); f.path == s.Bot {
			bot, contents[f.name] = f.name, data
		} else if f.name != bot {
			contents[f.name] = data
		}
	}
	dir := filepath.Join(parent, fmt.Sprintf("%.6x", sum.Sum(nil)))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range contents {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	s.Bot, s.Folder = filepath.Join(dir, bot), dir
	return nil
}

// Source returns the bot for building, kept apart from the rest of its class.
func (s *Submission) Source(class []*Submission) external.Source {
	source := external.Source{Path: s.Bot, Folder: s.Folder}
	for _, other := range class {
		if other != s {
			source.Others = append(source.Others, other.Paths...)
		}
	}
	return source
}
