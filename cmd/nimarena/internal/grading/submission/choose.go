package submission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	Encoding string   // of sources that are not Unicode; it may be empty
	Require  []string // the files that the course asks for
	Course   []string // folders of the course's own files, whose copies are nobody's bot
	Starters []string // the sources from which students start; one that is unchanged is no bot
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

// Find looks at a student's files, and records a reason for review wherever it has to choose.
// An error is the machine's.
func (c Chooser) Find(ctx context.Context, files Files) (*Contents, error) {
	s := &Contents{Files: files}
	s.Doubts = slices.Clone(s.Doubts)
	s.Unread = slices.Clone(s.Unread)

	var err error
	s.All, err = List(s.Dir, c.Course...)
	if err != nil {
		s.Problem = "it cannot be read: " + prose.Safe(err.Error())
	}
	if s.Problem != "" {
		s.Doubts = append(s.Doubts, s.Problem)
		return s, nil
	}

	givenNames, givenCode := c.given(s.Dir)
	s.Own = filter(s.All, func(path string) bool {
		return external.IsSource(path) && (givenCode == nil || !slices.Contains(givenCode, codeOf(path)))
	})
	changed := filter(s.Own, func(path string) bool { return slices.Contains(givenNames, filepath.Base(path)) })
	s.noteArchives()

	sources := filter(s.Own, c.inLanguage)
	switch {
	case c.Whole && !slices.ContainsFunc(s.All, s.isHandedIn):
		s.Problem = "no file was handed in"
	case c.Whole:
	case len(sources) == 0:
		s.Problem = "no bot found: " + c.whyNoSource(s)
	default:
		err = c.chooseBot(ctx, s, sources)
		c.refuseStarter(s)
	}

	c.chooseTop(s, sources, filter(changed, c.inLanguage))
	if c.Pinned == "" {
		s.noteVersions(sources)
	}
	c.noteReplaced(s, changed)
	return s, err
}

// chooseTop settles in which folder the course's commands start. That is the folder of a required
// source, or else of the bot, or else of a starter file that the student has changed, or else the least deep.
func (c Chooser) chooseTop(s *Contents, sources, changed []string) {
	required := filter(sources, c.isRequired)
	switch {
	case len(required) > 0:
		sources = required
		s.Top = leastDeep(required)
	case s.Bot != "":
		s.Top = s.Bot
	case len(changed) > 0:
		s.Top = leastDeep(changed)
	case len(sources) > 0:
		s.Top = leastDeep(sources)
	}
	if !c.Whole && !c.Runs {
		return
	}

	for _, path := range sources {
		isSpelledAs := func(name string) bool { return filepath.Base(name) == filepath.Base(path) }
		isMisspelled := len(required) > 0 && !slices.ContainsFunc(c.Require, isSpelledAs)
		if isMisspelled || filepath.Dir(path) != filepath.Dir(s.Top) {
			s.Unread = append(s.Unread, s.list(path)+", where the course's commands may not look")
			return
		}
	}
}

func leastDeep(paths []string) string {
	return slices.MinFunc(paths, func(a, b string) int { return len(filepath.Dir(a)) - len(filepath.Dir(b)) })
}

// noteReplaced tells a student of each changed file of the course's whose change does not count. That happens
// only in Java, and never to the file that is run. The other languages find the student's own file first.
func (c Chooser) noteReplaced(s *Contents, changed []string) {
	for _, path := range changed {
		switch {
		case external.Language(path) != "java" || path == s.Bot || path == s.Top:
		case c.isRequired(path):
			s.Doubts = append(s.Doubts, s.list(path)+" is required, but the course's include has a file "+
				"of that name, which was compiled in its place")
		default:
			s.Remarks = append(s.Remarks, s.list(path)+" is one of the course's own files, and you have changed it. "+
				"Your work must do without that change: the course's copy is used for the grade.")
		}
	}
}

func (s *Contents) isHandedIn(path string) bool {
	return !strings.HasPrefix(s.Name(path), TypedDir+"/")
}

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

func (c Chooser) whyNoSource(s *Contents) string {
	switch {
	case len(s.Own) > 0:
		return fmt.Sprintf("the course's language is %s, unlike that of %s", c.Language, s.list(s.Own...))
	case c.requiredBot() != "" || slices.ContainsFunc(s.All, external.IsSource):
		return "there is no " + cmp.Or(c.requiredBot(), prose.SafeName(c.Entry)) + " yet, with code of your own in it"
	case len(s.All) == 0:
		return "there is no file (links are not followed)"
	}
	return "no .py, .ipynb, .java, .js or .go file among " + s.list(s.All...) +
		"; for other languages there are --build and --run"
}

// chooseBot takes the file called Entry, or else the only source, or else the only one with a move.
func (c Chooser) chooseBot(ctx context.Context, s *Contents, sources []string) (err error) {
	named := filter(sources, func(path string) bool { return disk.SameFile(path, c.Pinned) })
	if len(named) == 0 {
		named = distinct(filter(sources, func(path string) bool { return IsCalled(path, c.Entry) }))
	}
	candidates := named
	if len(named) == 0 {
		candidates = distinct(sources)
	}
	if len(named) == 0 && len(candidates) <= mostAsked && (len(candidates) > 1 || c.requiredBot() != "") {
		candidates, err = c.withMove(ctx, s, candidates)
	}
	switch {
	case len(named) == 1:
		s.Bot = named[0]
		return c.noteRivals(ctx, s, sources)
	case len(candidates) == 1:
		s.Bot = candidates[0]
		if len(sources) > 1 {
			s.Remarks = append(s.Remarks, "nimarena graded "+s.list(s.Bot)+".")
		}
		return nil
	case len(named) == 0 && c.requiredBot() != "":
		s.Problem = "no bot found: there is no " + c.requiredBot() + " yet, only " + s.list(sources...)
	case len(candidates) > 1:
		s.Problem = "it is not clear which to grade: " + s.list(candidates...)
	default:
		s.Problem = fmt.Sprintf("it is not clear which to grade: none of %s is called %s or has a standard move",
			s.list(sources...), prose.SafeName(c.Entry))
	}
	s.Doubts = append(s.Doubts, s.Problem)
	return err
}

// withMove asks the language. A source that does not load might be the bot, for all we know.
func (c Chooser) withMove(ctx context.Context, s *Contents, sources []string) (found []string, err error) {
	for _, path := range sources {
		has, err := c.HasMove(ctx, external.Source{Path: path, Folder: s.Dir})
		switch {
		case errors.As(err, new(*external.BuildError)):
			s.Doubts = append(s.Doubts, s.list(path)+" does not load, so it may be the bot")
		case err != nil:
			return nil, err
		case has:
			found = append(found, path)
		}
	}
	return found, nil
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
