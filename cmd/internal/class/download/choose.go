package download

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/download/archive"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/internal/textfile"
	"github.com/nimarena/nimarena/players/external"
)

// DefaultEntry is the name of the file to prefer, unless another is given.
const DefaultEntry = "MyPlayer"

func isCalled(path, entry string) bool {
	name := filepath.Base(path)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	return slices.ContainsFunc([]string{name, stem, strings.ReplaceAll(stem, "_", "")},
		func(s string) bool { return strings.EqualFold(s, entry) })
}

func hasMove(path string) bool { return external.HasMove(path, readFile(path)) }

// codeOf returns a source without its comments and its spacing.
func codeOf(path string) string {
	return strings.Join(strings.Fields(external.Code(path, readFile(path))), "")
}

// courseCode returns the code of the course's sources. A student who works in
// the course's own folder has no copies of it, so that folder is left out.
func (f Finder) courseCode(own string) map[string]bool {
	code := map[string]bool{}
	for _, dir := range f.Course {
		files, _ := listFiles(dir, true, nil) // that is reported when the bots are built
		for _, path := range filter(files, external.IsSource) {
			code[codeOf(path)] = !outfile.Same(dir, own)
		}
	}
	return code
}

func filter(files []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !keep(path) })
}

// choose settles Bot or Problem.
func (w *Work) choose(f Finder, course map[string]bool) {
	all := filter(w.files, external.IsSource)
	own := filter(all, func(path string) bool { return len(course) == 0 || !course[codeOf(path)] })
	sources := filter(own, func(path string) bool { return f.Language == "" || external.Language(path) == f.Language })
	candidates := distinct(f.candidates(sources))
	switch {
	case f.AnyFiles && len(w.files) > 0:
		if w.Folder == "" {
			w.Bot = w.files[0]
		}
	case len(candidates) == 1:
		w.take(candidates[0], sources, f)
	case len(candidates) > 1:
		w.Problem = fmt.Sprintf("it is not clear which to grade: %s", w.list(candidates))
		w.Unclear = true
	case len(sources) > 0:
		w.Problem = fmt.Sprintf("it is not clear which to grade: none of %s is called %s or has a standard move; "+
			"name the file with --entry", w.list(sources), plain.Name(f.Entry))
		w.Unclear = true
	case len(own) > 0:
		w.Problem = fmt.Sprintf("no bot found: the course's language is %s, unlike that of %s", f.Language, w.list(own))
	case len(all) > 0:
		w.Problem = "no bot found: only the course's own files, with no change to their code (" + w.list(all) + ")"
	case len(w.files) == 0:
		w.Problem = "no bot found: there is no file (links are not followed)"
	default:
		w.Problem = "no bot found: no .py, .ipynb, .java, .js or .go file among " + w.list(w.files) +
			"; for other languages there are --build and --run"
	}
}

// candidates returns the files called Entry, or else the only source, or else those that could be called.
func (f Finder) candidates(sources []string) []string {
	named := filter(sources, func(path string) bool { return isCalled(path, f.Entry) })
	pinned := filter(named, func(path string) bool { return outfile.Same(path, f.Pinned) })
	switch {
	case len(pinned) > 0:
		return pinned
	case len(named) > 0:
		return named
	case len(distinct(sources)) == 1:
		return sources
	case f.Call != "":
		return filter(sources, func(path string) bool { return defines(path, f.Call) })
	}
	return filter(sources, hasMove)
}

var callName = regexp.MustCompile(`([\pL_$][\pL\pN_$]*)\s*[(.]`)

// defines reports whether a source defines the first name in a call.
func defines(path, call string) bool {
	name := callName.FindStringSubmatch(call)
	if name == nil {
		return false
	}
	pattern := `\b(def|class|function|func|type|const|let|var)\s+` + regexp.QuoteMeta(name[1]) + `\b`
	return regexp.MustCompile(pattern).Match(readFile(path))
}

// distinct keeps one of each set of identical files: the one with the most beside it.
func distinct(files []string) []string {
	beside := func(path string) int {
		entries, _ := os.ReadDir(filepath.Dir(path)) // then another copy is preferred
		return len(entries)
	}
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(beside(b), beside(a)) })
	seen := map[[sha256.Size]byte]bool{}
	return filter(files, func(path string) bool {
		sum := sha256.Sum256([]byte(textfile.Source(readFile(path))))
		first := !seen[sum]
		seen[sum] = true
		return first
	})
}

// take makes a file the bot, unless another upload has a bot too, or a source comes in two versions.
func (w *Work) take(bot string, sources []string, f Finder) {
	text := textfile.Source(readFile(bot))
	var copies, rivals []string
	for _, path := range sources {
		other := textfile.Source(readFile(path))
		switch {
		case path == bot:
		case other == text:
			copies = append(copies, path)
		case hasMove(path) && strings.Contains(strings.ToLower(other), "move"):
			rivals = append(rivals, path) // a helper may have the shape of a move, but seldom its name
		}
	}
	var unclear []string
	if !outfile.Same(bot, f.Pinned) {
		unclear = w.twoVersions(bot, copies, sources)
	}
	elsewhere := filter(rivals, func(path string) bool { return w.upload(path) != w.upload(bot) })
	if unclear == nil && len(elsewhere) > 0 {
		unclear = append([]string{bot}, elsewhere...)
	}
	switch {
	case unclear != nil:
		w.Problem = "it is not clear which to grade: " + w.list(unclear)
		w.Unclear = true
		return
	case len(rivals) > 0:
		w.Remarks = append(w.Remarks, fmt.Sprintf("graded %s, not %s", w.list([]string{bot}), w.list(rivals)))
	case len(filter(w.files, external.IsSource)) > 1 && !isCalled(bot, f.Entry):
		w.Remarks = append(w.Remarks, "graded "+w.list([]string{bot}))
	}
	w.Bot = bot
}

// twoVersions returns two sources with different code that have one name, and
// were handed in together or lie beside identical copies of the bot.
func (w *Work) twoVersions(bot string, copies, sources []string) []string {
	pairs := slices.Clone(w.repeats)
	for _, path := range sources {
		below, _ := filepath.Rel(filepath.Dir(bot), path) // both are in one folder
		for _, other := range copies {
			if filepath.IsLocal(below) {
				pairs = append(pairs, [2]string{path, filepath.Join(filepath.Dir(other), below)})
			}
		}
	}
	for _, pair := range pairs {
		both := slices.Contains(sources, pair[0]) && slices.Contains(sources, pair[1])
		if both && codeOf(pair[0]) != codeOf(pair[1]) {
			return pair[:]
		}
	}
	return nil
}

// upload returns the innermost archive that a file came in, or nothing.
func (w *Work) upload(path string) string {
	for dir := filepath.Dir(path); w.unpacked != "" && len(dir) > len(w.Folder); dir = filepath.Dir(dir) {
		if archive.Is(dir) {
			return dir
		}
	}
	return ""
}

func (w *Work) list(files []string) string {
	var names []string
	for _, path := range files {
		name, err := filepath.Rel(w.Folder, path)
		if err != nil || w.Folder == "" {
			name = filepath.Base(path)
		}
		names = append(names, plain.Name(filepath.ToSlash(name)))
	}
	return prose.List(names, 5)
}
