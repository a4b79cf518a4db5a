package submission

import (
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

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/internal/textfile"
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

// Find looks at a student's files, and records a doubt wherever it has to choose. An error is the machine's.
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
	c.chooseTop(s, sources)
	if c.Pinned == "" {
		s.noteVersions(sources)
	}
	for _, path := range s.Own {
		if slices.Contains(givenNames, filepath.Base(path)) && path != s.Bot && !c.isRequired(path) {
			s.Remarks = append(s.Remarks, s.list(path)+" is one of the course's own files, and you have changed it. "+
				"Your work must do without that change: the course's copy is used for the grade.")
		}
	}
	return s, err
}

// chooseTop settles in which folder the course's commands start: that of a required source,
// or else the bot's, or else the least deep.
func (c Chooser) chooseTop(s *Contents, sources []string) {
	required := filter(sources, c.isRequired)
	if len(required) > 0 {
		sources = required
	}
	if len(sources) == 0 {
		return
	}
	s.Top = slices.MinFunc(sources, func(a, b string) int { return len(filepath.Dir(a)) - len(filepath.Dir(b)) })
	if len(required) == 0 {
		s.Top = cmp.Or(s.Bot, s.Top)
	}
	for _, path := range sources {
		isSpelledAs := func(name string) bool { return filepath.Base(name) == filepath.Base(path) }
		isMisspelled := len(required) > 0 && !slices.ContainsFunc(c.Require, isSpelledAs)
		if (c.Whole || c.Runs) && (isMisspelled || filepath.Dir(path) != filepath.Dir(s.Top)) {
			s.Unread = append(s.Unread, s.list(path)+", where the course's commands may not look")
			return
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

// MentionsMove reports whether a source has the word move in it. One that has not is not worth loading.
func MentionsMove(source []byte) bool {
	return strings.Contains(strings.ToLower(textfile.Source(source)), "move")
}

// noteRivals looks for other bots beside one that has the name that was asked for.
func (c Chooser) noteRivals(ctx context.Context, s *Contents, sources []string) error {
	var rivals []string
	for _, path := range sources[:min(len(sources), mostAsked)] {
		isOtherProgram := c.isRequired(path) && !IsCalled(path, c.Entry)
		if isOtherProgram || !MentionsMove(ReadFile(path)) || codeOf(path) == codeOf(s.Bot) {
			continue
		}

		has, err := c.HasMove(ctx, external.Source{Path: path, Folder: s.Dir})
		doesNotLoad := errors.As(err, new(*external.BuildError))
		if err != nil && !doesNotLoad {
			return err
		}
		// A broken file in another upload may be the student's last attempt.
		if has || (doesNotLoad && s.upload(path) != s.upload(s.Bot)) {
			rivals = append(rivals, path)
		}
	}
	if len(rivals) == 0 {
		return nil
	}

	choice := fmt.Sprintf("nimarena graded %s, not %s.", s.list(s.Bot), s.list(rivals...))
	s.Remarks = append(s.Remarks, choice)
	s.Unread = append(s.Unread, s.list(rivals...))
	if slices.ContainsFunc(rivals, func(path string) bool { return s.upload(path) != s.upload(s.Bot) }) {
		s.Doubts = append(s.Doubts, choice)
	}
	return nil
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
func (s *Contents) upload(path string) string {
	for dir := filepath.Dir(s.Name(path)); dir != "."; dir = filepath.Dir(dir) {
		if IsArchive(dir) {
			return dir
		}
	}
	return ""
}

// noteVersions doubts a source that comes in two versions, as only one of them can count.
func (s *Contents) noteVersions(sources []string) {
	first := map[string]string{}
	for _, path := range sources {
		name := filepath.Base(path)
		first[name] = cmp.Or(first[name], path)
		if first[name] != path && name != "__init__.py" && codeOf(first[name]) != codeOf(path) && s.Problem == "" {
			s.Doubts = append(s.Doubts, "it has two versions of one file: "+s.list(first[name], path))
		}
	}
}

var (
	// packedStart is how zip, gzip, bzip2, xz, zstd, RAR and 7z files begin, in hexadecimal.
	packedStart = regexp.MustCompile(`^(504b0304|1f8b|425a68|fd377a585a|28b52ffd|52617221|377abcaf)`)
	document    = regexp.MustCompile(`(?i)\.(docx|pptx|xlsx|od[tps]|pages)$`)
)

// noteArchives records those that were not unpacked, such as hw.jar.
func (s *Contents) noteArchives() {
	packed := filter(s.All, func(path string) bool {
		f, err := os.Open(path)
		if err != nil {
			return false
		}
		defer f.Close()
		start, _ := io.ReadAll(io.LimitReader(f, 8)) // the unreadable is no archive
		return IsArchive(path) || packedStart.MatchString(hex.EncodeToString(start)) && !document.MatchString(path)
	})
	if len(packed) > 0 {
		s.Unread = append(s.Unread, s.list(packed...)+", which was not unpacked")
		s.Remarks = append(s.Remarks, "nimarena graded the loose files, and did not open "+s.list(packed...)+".")
	}
}
