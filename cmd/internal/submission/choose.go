package submission

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// DefaultEntry is the name of the file to prefer, unless another is given.
const DefaultEntry = "MyPlayer"

func (f file) isCalled(entry string) bool {
	stem := strings.TrimSuffix(f.name, filepath.Ext(f.name))
	return strings.EqualFold(f.name, entry) || strings.EqualFold(stem, entry) ||
		strings.EqualFold(strings.ReplaceAll(stem, "_", ""), entry)
}

func (f file) looksLikeBot() bool {
	if !f.isSource() {
		return false
	}
	data, _ := os.ReadFile(f.path) // what cannot be read is reported when it is built
	return external.HasMove(f.path, data)
}

var callName = regexp.MustCompile(`([\pL_$][\pL\pN_$]*)\s*[(.]`)

// defines reports whether a source defines the first name in a call.
func (f file) defines(call string) bool {
	name := callName.FindStringSubmatch(call)
	if name == nil {
		return false
	}
	pattern := `\b(def|class|function|func|type|const|let|var)\s+` + regexp.QuoteMeta(name[1]) + `\b`
	return regexp.MustCompile(pattern).MatchString(f.text())
}

// text returns the contents without regard to spacing, or nothing if they can't be read.
func (f file) text() string {
	data, _ := os.ReadFile(f.path)
	return strings.Join(strings.Fields(string(data)), "\n")
}

// courseFiles returns the texts of the course's sources.
func (f Finder) courseFiles() map[string]bool {
	var course Submission
	for _, dir := range f.Course {
		course.add(dir, "", os.ModeDir)
	}
	texts := map[string]bool{}
	for _, source := range filter(course.files, file.isSource) {
		texts[source.text()] = true
	}
	return texts
}

func (f file) isSource() bool { return external.IsSource(f.path) }

func filter(files []file, keep func(file) bool) []file {
	return slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !keep(f) })
}

// choose settles Bot or Problem: the file called entry, or else the only
// source, or else the only one that defines a move.
func (s *Submission) choose(finder Finder, course map[string]bool) {
	entry := finder.Entry
	if s.Problem != "" {
		return
	}
	all := filter(s.files, file.isSource)
	sources := filter(all, func(f file) bool { return len(course) == 0 || !course[f.text()] })
	candidates := filter(sources, func(f file) bool { return f.isCalled(entry) })
	if len(candidates) == 0 {
		candidates = sources
		if len(sources) > 1 {
			candidates = filter(sources, file.looksLikeBot)
		}
		if finder.Call != "" && len(sources) > 1 {
			candidates = filter(sources, func(f file) bool { return f.defines(finder.Call) })
		}
	}
	switch {
	case finder.AnyFiles && len(s.files) == 1:
		s.Bot = s.files[0].path
	case finder.AnyFiles && len(s.files) > 1:
	case len(candidates) == 1:
		s.Bot = candidates[0].path
		// A helper may have the shape of a move, but seldom its name.
		rival := func(f file) bool {
			return f.path != s.Bot && f.looksLikeBot() && strings.Contains(strings.ToLower(f.text()), "move")
		}
		others := filter(sources, rival)
		if len(others) > 0 {
			s.Remark = fmt.Sprintf("graded %s, not %s", s.list(candidates), s.list(others))
		} else if len(all) > 1 && !candidates[0].isCalled(entry) {
			s.Remark = "graded " + s.list(candidates)
		}
	case len(candidates) > 1:
		s.Problem = fmt.Sprintf("several candidates (%s): just one should be called %s", s.list(candidates),
			plain.Name(entry))
	case len(sources) == 0 && len(all) > 0:
		s.Problem = "no bot found: only unchanged copies of the course's files (" + s.list(all) + ")"
	case slices.ContainsFunc(s.files, func(f file) bool { return strings.EqualFold(filepath.Ext(f.name), ".zip") }):
		s.Problem = "no bot found, but a zip file: unpack it into a folder (" + s.list(s.files) + ")"
	case len(s.files) == 0:
		s.Problem = "no bot found: there is no file (links are not followed)"
	default:
		s.Problem = "no bot found: no .go, .py, .java or .js file with a move among " + s.list(s.files) +
			"; name the file with --entry, or see --call, --adapter and --run"
	}
	for _, p := range s.Paths {
		info, err := os.Lstat(p)
		if err == nil && info.IsDir() && (s.Bot == "" || strings.HasPrefix(s.Bot, filepath.Clean(p)) ||
			filepath.Clean(p) == ".") {
			s.Folder = p
			break
		}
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
	return prose.List(names, 5)
}
