package work

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/archive"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// DefaultEntry is the name of the file to prefer, unless another is given.
const DefaultEntry = "MyPlayer"

// mostAsked is the most sources of one student that are loaded to see if they have a move.
const mostAsked = 20

// A Chooser finds the program among a student's files.
type Chooser struct {
	Entry    string   // the name of the file to prefer
	Pinned   string   // the bot's file, if the user has named it
	Language string   // the course's, if it has one
	Require  []string // the files that the course asks for
	Course   []string // folders of the course's own files, whose copies are nobody's bot
	Whole    bool     // the whole folder is the program, and no one file is the bot
	Runs     bool     // the course runs commands of its own on the work
	// HasMove asks the language itself whether a source has the move that will be called.
	HasMove func(context.Context, external.Source) (bool, error)
}

// IsCalled reports whether a file has a name, give or take its extension, letter case and underscores.
func IsCalled(path, entry string) bool {
	name := filepath.Base(path)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	return slices.ContainsFunc([]string{name, stem, strings.ReplaceAll(stem, "_", "")},
		func(s string) bool { return strings.EqualFold(s, entry) })
}

// Find looks at a student's files, and records a doubt wherever it has to choose. An error is the machine's.
func (c Chooser) Find(ctx context.Context, files Files) (*Work, error) {
	w := &Work{Files: files}
	w.Doubts = slices.Clone(w.Doubts)
	w.Unread = slices.Clone(w.Unread)
	var err error
	w.All, err = List(w.Dir, c.Course...)
	if err != nil {
		w.Problem = "it cannot be read: " + prose.Safe(err.Error())
	}
	if w.Problem != "" {
		w.Doubts = append(w.Doubts, w.Problem)
		return w, nil
	}
	givenNames, givenCode := c.given(w.Dir)
	w.Own = filter(w.All, func(path string) bool {
		return external.IsSource(path) && (givenCode == nil || !slices.Contains(givenCode, codeOf(path)))
	})
	w.noteArchives()
	sources := filter(w.Own, c.inLanguage)
	switch {
	case c.Whole && !slices.ContainsFunc(w.All, w.isHandedIn):
		w.Problem = "no file was handed in"
	case c.Whole:
	case len(sources) == 0:
		w.Problem = "no bot found: " + c.whyNoSource(w)
	default:
		err = c.chooseBot(ctx, w, sources)
	}
	c.chooseTop(w, sources)
	if c.Pinned == "" {
		w.noteVersions(sources)
	}
	for _, path := range w.Own {
		if slices.Contains(givenNames, filepath.Base(path)) && path != w.Bot && !c.isRequired(path) {
			w.Remarks = append(w.Remarks, w.list(path)+" is one of the course's own files, and you have changed it. "+
				"Your work must do without that change: the course's copy is used for the grade.")
		}
	}
	return w, err
}

// chooseTop settles in which folder the course's commands start: that of a required source,
// or else the bot's, or else the least deep.
func (c Chooser) chooseTop(w *Work, sources []string) {
	required := filter(sources, c.isRequired)
	if len(required) > 0 {
		sources = required
	}
	if len(sources) == 0 {
		return
	}
	w.Top = slices.MinFunc(sources, func(a, b string) int { return len(filepath.Dir(a)) - len(filepath.Dir(b)) })
	if len(required) == 0 {
		w.Top = cmp.Or(w.Bot, w.Top)
	}
	for _, path := range sources {
		isSpelledAs := func(name string) bool { return filepath.Base(name) == filepath.Base(path) }
		isMisspelled := len(required) > 0 && !slices.ContainsFunc(c.Require, isSpelledAs)
		if (c.Whole || c.Runs) && (isMisspelled || filepath.Dir(path) != filepath.Dir(w.Top)) {
			w.Unread = append(w.Unread, w.list(path)+", where the course's commands may not look")
			return
		}
	}
}

func (w *Work) isHandedIn(path string) bool { return !strings.HasPrefix(w.Name(path), TypedDir+"/") }

func (c Chooser) inLanguage(path string) bool {
	return c.Language == "" || external.Language(path) == c.Language
}

func (c Chooser) isRequired(path string) bool {
	return slices.ContainsFunc(c.Require, func(name string) bool { return HasName(path, name) })
}

// requiredBot returns the file of the bot, if the course asks for it by name.
func (c Chooser) requiredBot() string {
	named := filter(c.Require, func(name string) bool { return IsCalled(name, c.Entry) })
	return prose.SafeName(strings.Join(named, " or "))
}

func (c Chooser) whyNoSource(w *Work) string {
	switch {
	case len(w.Own) > 0:
		return fmt.Sprintf("the course's language is %s, unlike that of %s", c.Language, w.list(w.Own...))
	case c.requiredBot() != "" || slices.ContainsFunc(w.All, external.IsSource):
		return "there is no " + cmp.Or(c.requiredBot(), prose.SafeName(c.Entry)) + " yet, with code of your own in it"
	case len(w.All) == 0:
		return "there is no file (links are not followed)"
	}
	return "no .py, .ipynb, .java, .js or .go file among " + w.list(w.All...) +
		"; for other languages there are --build and --run"
}

// chooseBot takes the file called Entry, or else the only source, or else the only one with a move.
func (c Chooser) chooseBot(ctx context.Context, w *Work, sources []string) (err error) {
	named := filter(sources, func(path string) bool { return disk.SameFile(path, c.Pinned) })
	if len(named) == 0 {
		named = distinct(filter(sources, func(path string) bool { return IsCalled(path, c.Entry) }))
	}
	candidates := named
	if len(named) == 0 {
		candidates = distinct(sources)
	}
	if len(named) == 0 && len(candidates) <= mostAsked && (len(candidates) > 1 || c.requiredBot() != "") {
		candidates, err = c.withMove(ctx, w, candidates)
	}
	switch {
	case len(named) == 1:
		w.Bot = named[0]
		w.noteRivals(sources)
		return nil
	case len(candidates) == 1:
		w.Bot = candidates[0]
		if len(sources) > 1 {
			w.Remarks = append(w.Remarks, "nimarena graded "+w.list(w.Bot)+".")
		}
		return nil
	case len(named) == 0 && c.requiredBot() != "":
		w.Problem = "no bot found: there is no " + c.requiredBot() + " yet, only " + w.list(sources...)
	case len(candidates) > 1:
		w.Problem = "it is not clear which to grade: " + w.list(candidates...)
	default:
		w.Problem = fmt.Sprintf("it is not clear which to grade: none of %s is called %s or has a standard move",
			w.list(sources...), prose.SafeName(c.Entry))
	}
	w.Doubts = append(w.Doubts, w.Problem)
	return err
}

// withMove asks the language. A source that does not load might be the bot, for all we know.
func (c Chooser) withMove(ctx context.Context, w *Work, sources []string) (found []string, err error) {
	for _, path := range sources {
		has, err := c.HasMove(ctx, external.Source{Path: path, Folder: w.Dir})
		switch {
		case errors.As(err, new(*external.BuildError)):
			w.Doubts = append(w.Doubts, w.list(path)+" does not load, so it may be the bot")
		case err != nil:
			return nil, err
		case has:
			found = append(found, path)
		}
	}
	return found, nil
}

// noteRivals is for a bot that has the name that was asked for. A pattern is enough
// to find what else looks like a bot, since that can only lead to a review.
func (w *Work) noteRivals(sources []string) {
	own := codeOf(w.Bot)
	rivals := filter(sources, func(path string) bool {
		text := ReadFile(path)
		hasName := bytes.Contains(bytes.ToLower(text), []byte("move")) // a helper may have the shape, but seldom this
		return hasName && external.HasMove(path, text) && codeOf(path) != own
	})
	if len(rivals) == 0 {
		return
	}
	choice := fmt.Sprintf("nimarena graded %s, not %s.", w.list(w.Bot), w.list(rivals...))
	w.Remarks = append(w.Remarks, choice)
	w.Unread = append(w.Unread, w.list(rivals...))
	if slices.ContainsFunc(rivals, func(path string) bool { return w.upload(path) != w.upload(w.Bot) }) {
		w.Doubts = append(w.Doubts, choice)
	}
}

// distinct keeps one of each set of files with the same code: the one with the most beside it.
func distinct(paths []string) []string {
	beside := func(path string) int {
		entries, _ := os.ReadDir(filepath.Dir(path)) // then another copy is preferred
		return len(entries)
	}
	paths = slices.Clone(paths)
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(beside(b), beside(a)) })
	seen := map[string]bool{}
	return filter(paths, func(path string) bool {
		code := codeOf(path)
		first := !seen[code]
		seen[code] = true
		return first
	})
}

// upload returns the innermost archive that a file came in, or nothing.
func (w *Work) upload(path string) string {
	for dir := filepath.Dir(w.Name(path)); dir != "."; dir = filepath.Dir(dir) {
		if archive.Is(dir) {
			return dir
		}
	}
	return ""
}

// noteVersions doubts a source that comes in two versions, as only one of them can count.
func (w *Work) noteVersions(sources []string) {
	first := map[string]string{}
	for _, path := range sources {
		name := filepath.Base(path)
		first[name] = cmp.Or(first[name], path)
		if first[name] != path && name != "__init__.py" && codeOf(first[name]) != codeOf(path) && w.Problem == "" {
			w.Doubts = append(w.Doubts, "it has two versions of one file: "+w.list(first[name], path))
		}
	}
}

var (
	// packedStart is how zip, gzip, bzip2, xz, zstd, RAR and 7z files begin, in hexadecimal.
	packedStart = regexp.MustCompile(`^(504b0304|1f8b|425a68|fd377a585a|28b52ffd|52617221|377abcaf)`)
	document    = regexp.MustCompile(`(?i)\.(docx|pptx|xlsx|od[tps]|pages)$`)
)

// noteArchives records those that were not unpacked, such as hw.jar.
func (w *Work) noteArchives() {
	packed := filter(w.All, func(path string) bool {
		f, err := os.Open(path)
		if err != nil {
			return false
		}
		defer f.Close()
		start, _ := io.ReadAll(io.LimitReader(f, 8)) // the unreadable is no archive
		return archive.Is(path) || packedStart.MatchString(hex.EncodeToString(start)) && !document.MatchString(path)
	})
	if len(packed) > 0 {
		w.Unread = append(w.Unread, w.list(packed...)+", which was not unpacked")
		w.Remarks = append(w.Remarks, "nimarena graded the loose files, and did not open "+w.list(packed...)+".")
	}
}
