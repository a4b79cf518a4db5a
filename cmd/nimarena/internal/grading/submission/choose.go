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

// maxLoaded is the most sources of one student that are loaded to see if they have a move.
const maxLoaded = 20

// A Chooser finds the program among a student's files.
type Chooser struct {
	Entry    string   // the name of the file to prefer
	Pinned   string   // the bot's file, if the user has named it
	Language string   // the course's language, if it has one
	Encoding string   // the encoding of sources that are not Unicode; it may be empty
	Require  []string // the files that the course asks for
	Course   []string // folders of the course's own files, whose copies are nobody's bot
	Starters []string // the sources from which students start; one that is unchanged is no bot
	Whole    bool     // whether the whole folder is the program, and no one file is the bot
	Runs     bool     // whether the course runs commands of its own on the submission
	// HasMove asks the language itself whether a source has the move that will be called.
	HasMove func(context.Context, external.Source) (bool, error)
}

// IsCalled reports whether a file has a name, give or take its extension, letter case and underscores.
// A name that has a folder in it, such as final/bot.py, must be the end of the path.
func IsCalled(path, entry string) bool {
	if entry = filepath.ToSlash(entry); strings.Contains(entry, "/") {
		return HasName(path, entry)
	}

	name := filepath.Base(path)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	return slices.ContainsFunc([]string{name, stem, strings.ReplaceAll(stem, "_", "")},
		func(form string) bool { return strings.EqualFold(form, entry) })
}

// Find looks at a student's files, and records a reason for review wherever it has to choose. An
// error means that the machine has failed.
func (c Chooser) Find(ctx context.Context, files Files) (*Contents, error) {
	contents := &Contents{Files: files}
	contents.ReviewReasons = slices.Clone(contents.ReviewReasons)
	contents.Unread = slices.Clone(contents.Unread)

	var err error
	contents.All, err = List(contents.Dir, c.Course...)
	if err != nil {
		contents.Problem = "it cannot be read: " + prose.Safe(err.Error())
	}
	if contents.Problem != "" {
		contents.ReviewReasons = append(contents.ReviewReasons, contents.Problem)
		return contents, nil
	}

	// A source with the code of one of the course's is not the student's own.
	// One that has only the name of such a source is a copy that the student has changed.
	givenNames, givenCode := c.given(contents.Dir)
	contents.Own = filter(contents.All, func(path string) bool {
		return external.IsSource(path) && (givenCode == nil || !slices.Contains(givenCode, codeHash(path)))
	})
	changed := filter(contents.Own, func(path string) bool { return slices.Contains(givenNames, filepath.Base(path)) })
	contents.noteArchives()

	sources := filter(contents.Own, c.inLanguage)
	switch {
	case c.Whole && !slices.ContainsFunc(contents.All, contents.isHandedIn):
		contents.Problem = "no file was handed in"
	case c.Whole:
		// There is no one file to choose.
	case len(sources) == 0:
		contents.Problem = "no bot found: " + c.whyNoSource(contents)
	default:
		err = c.chooseBot(ctx, contents, sources)
		c.refuseStarter(contents)
	}

	c.chooseTop(contents, sources, filter(changed, c.inLanguage))
	if c.Pinned == "" {
		contents.noteVersions(sources)
	}
	c.noteReplaced(contents, changed)
	return contents, err
}

// chooseTop settles in which folder the course's commands start. That is the folder of a required
// source, or else of the bot, or else of a starter file that the student has changed, or else the least deep.
func (c Chooser) chooseTop(contents *Contents, sources, changed []string) {
	required := filter(sources, c.isRequired)
	switch {
	case len(required) > 0:
		sources = required
		contents.Top = leastDeep(required)
	case contents.Bot != "":
		contents.Top = contents.Bot
	case len(changed) > 0:
		contents.Top = leastDeep(changed)
	case len(sources) > 0:
		contents.Top = leastDeep(sources)
	}

	if c.Whole || c.Runs {
		c.noteMisplaced(contents, sources, len(required) > 0)
	}
}

// noteMisplaced records the first source that the course's commands may not find, because it is in
// another folder than Top. A required source may also have its name in the wrong letter case.
func (c Chooser) noteMisplaced(contents *Contents, sources []string, areRequired bool) {
	for _, path := range sources {
		isSpelledAs := func(name string) bool { return filepath.Base(name) == filepath.Base(path) }
		isMisspelled := areRequired && !slices.ContainsFunc(c.Require, isSpelledAs)
		if isMisspelled || filepath.Dir(path) != filepath.Dir(contents.Top) {
			contents.Unread = append(contents.Unread, contents.list(path)+", where the course's commands may not look")
			return
		}
	}
}

func leastDeep(paths []string) string {
	return slices.MinFunc(paths, func(a, b string) int { return len(filepath.Dir(a)) - len(filepath.Dir(b)) })
}

// noteReplaced tells a student of each changed file of the course's whose change does not count. That happens
// only in Java, and never to the file that is run. The other languages find the student's own file first.
func (c Chooser) noteReplaced(contents *Contents, changed []string) {
	for _, path := range changed {
		switch {
		case external.Language(path) != "java" || path == contents.Bot || path == contents.Top:
		case c.isRequired(path):
			reason := contents.list(path) + " is required, but the course's include has a file " +
				"of that name, which was compiled in its place"
			contents.ReviewReasons = append(contents.ReviewReasons, reason)
		default:
			remark := contents.list(path) + " is one of the course's own files, and you have changed it. " +
				"It is graded with the course's copy, so your code must work without your change."
			contents.Remarks = append(contents.Remarks, remark)
		}
	}
}

// isHandedIn reports whether a file was uploaded, and not typed into the course system.
func (s *Contents) isHandedIn(path string) bool {
	return !strings.HasPrefix(s.Name(path), TypedDir+"/")
}

func (c Chooser) inLanguage(path string) bool {
	return c.Language == "" || external.Language(path) == c.Language
}

func (c Chooser) isRequired(path string) bool {
	return slices.ContainsFunc(c.Require, func(name string) bool { return HasName(path, name) })
}

// RequiredBots returns those of the required files that have the bot's name. There is usually one, or none.
func (c Chooser) RequiredBots() []string {
	return filter(c.Require, func(name string) bool { return IsCalled(name, c.Entry) })
}

// requiredBot names the file of the bot for a message, if the course asks for it by name.
func (c Chooser) requiredBot() string { return prose.SafeName(strings.Join(c.RequiredBots(), " or ")) }

func (c Chooser) whyNoSource(contents *Contents) string {
	switch {
	case len(contents.Own) > 0:
		return fmt.Sprintf("the bot must be written in %s, and these files are not: %s",
			c.Language, contents.list(contents.Own...))
	case c.requiredBot() != "" || slices.ContainsFunc(contents.All, external.IsSource):
		return "there is no " + cmp.Or(c.requiredBot(), prose.SafeName(c.Entry)) + " yet, with code of your own in it"
	case len(contents.All) == 0:
		return "there is no file (links are not followed)"
	}
	return "no .py, .ipynb, .java, .js or .go file among " + contents.list(contents.All...) +
		"; for other languages there are --build and --run"
}

// chooseBot takes the file called Entry, or else the only source, or else the only one with a move.
func (c Chooser) chooseBot(ctx context.Context, contents *Contents, sources []string) (err error) {
	named := filter(sources, func(path string) bool { return disk.SameFile(path, c.Pinned) })
	if len(named) == 0 {
		named = distinct(filter(sources, func(path string) bool { return IsCalled(path, c.Entry) }))
	}

	candidates := named
	if len(named) == 0 {
		candidates = distinct(sources)
	}

	needsProof := len(candidates) > 1 || c.requiredBot() != ""
	if len(named) == 0 && needsProof && len(candidates) <= maxLoaded {
		candidates, err = c.withMove(ctx, contents, candidates)
	}

	switch {
	case len(named) == 1:
		contents.Bot = named[0]
		return c.noteOtherBots(ctx, contents, sources)
	case len(candidates) == 1:
		contents.Bot = candidates[0]
		if len(sources) > 1 {
			contents.Remarks = append(contents.Remarks, "nimarena graded "+contents.list(contents.Bot)+".")
		}
		return nil
	case len(named) == 0 && c.requiredBot() != "":
		contents.Problem = "no bot found: there is no " + c.requiredBot() + " yet, only " + contents.list(sources...)
	case len(candidates) > 1:
		contents.Problem = "it is not clear which file is the bot: " + contents.list(candidates...)
	default:
		contents.Problem = fmt.Sprintf("it is not clear which file is the bot: "+
			"none of %s is called %s or has a move function",
			contents.list(sources...), prose.SafeName(c.Entry))
	}
	contents.ReviewReasons = append(contents.ReviewReasons, contents.Problem)
	return err
}

// withMove returns the sources that have a move function. A source that does not load may be the
// bot, which is a reason for review.
func (c Chooser) withMove(ctx context.Context, contents *Contents, sources []string) (found []string, err error) {
	for _, path := range sources {
		has, err := c.HasMove(ctx, external.Source{Path: path, Folder: contents.Dir})
		switch {
		case errors.As(err, new(*external.BuildError)):
			reason := contents.list(path) + " does not load, so it may be the bot"
			contents.ReviewReasons = append(contents.ReviewReasons, reason)
		case err != nil:
			return nil, err
		case has:
			found = append(found, path)
		}
	}
	return found, nil
}

// distinct drops files that have the same code as another. Of each such set, it keeps the file with
// the most other files in its folder.
func distinct(paths []string) []string {
	beside := func(path string) int {
		entries, _ := os.ReadDir(filepath.Dir(path)) // After an error, another copy is preferred.
		return len(entries)
	}

	paths = slices.Clone(paths)
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(beside(b), beside(a)) })
	seen := map[string]bool{}
	return filter(paths, func(path string) bool {
		code := codeHash(path)
		first := !seen[code]
		seen[code] = true
		return first
	})
}
