// Package download finds the students' bots in a course system's download.
package download

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/download/archive"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// A Finder finds submissions, and the bot in each.
type Finder struct {
	Entry    string   // the name of the file to prefer
	Pinned   string   // the bot's file, if the user has named it
	System   string   // the course system, if it is not to be recognised
	Language string   // the course's, if it has one
	Call     string   // what will be called, if not the standard move
	AnyFiles bool     // an adapter or a command is the bot, whatever the files are
	Course   []string // folders of the course's own files, whose copies are nobody's bot
	Skip     []string // other paths that are no submissions
}

// A Class is an open download. It must be closed.
type Class struct {
	Submissions []*Submission
	Systems     []string // the titles of those that were recognised

	finder Finder
	fsys   fs.FS
	dir    string   // where fsys is on the disk; empty in a zip file
	zip    *os.File // likewise
	work   string   // for what is unpacked
	course map[string]bool
}

// A Submission is all that one student or team handed in.
type Submission struct {
	People   []Person // at least one; their names are unique in the class, and safe to print
	System   string
	Late     bool
	Feedback string // the name under which Canvas takes feedback, if it can

	class   *Class
	parts   []part
	attempt string
	retried bool // it had an earlier attempt
	typed   bool // it has text or a link that was typed in
}

// A part is an entry of the download.
type part struct {
	path string
	claim
}

// Name returns the name of its first person.
func (s *Submission) Name() string { return s.People[0].Name }

func isLitter(name string) bool {
	litter := []string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
	// A roster may have a dot for the first name of someone who has only one name.
	hidden := strings.HasPrefix(name, ".") && !strings.HasPrefix(name, ". ")
	return hidden || slices.Contains(litter, strings.ToLower(name))
}

func (f Finder) newClass() (*Class, error) {
	work, err := os.MkdirTemp("", "nimarena-class-")
	if err != nil {
		return nil, fmt.Errorf("%w: %w", players.ErrMachine, err)
	}
	return &Class{finder: f, work: work}, nil
}

// Close removes what was unpacked.
func (c *Class) Close() error {
	if c.zip != nil {
		_ = c.zip.Close() // it was only read
	}
	return os.RemoveAll(c.work)
}

// Open finds the submissions in a folder or a zip file.
func (f Finder) Open(download string) (*Class, error) {
	c, err := f.newClass()
	if err != nil {
		return nil, err
	}
	c.course = f.courseCode("")
	err = c.open(download)
	if err == nil {
		err = c.read(strings.TrimSuffix(filepath.Base(resolve(download)), ".zip"))
	}
	if err == nil && len(c.Submissions) == 0 {
		err = fmt.Errorf("%s has no submissions: it should hold a file or a folder for each student", download)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.nameEveryone()
	return c, nil
}

// One returns a class of the one submission that is all of a folder or an archive.
func (f Finder) One(path string) (*Class, error) {
	c, err := f.newClass()
	if err != nil {
		return nil, err
	}
	own := part{path: "."}
	c.dir = path
	if archive.Is(path) {
		c.dir = filepath.Dir(path)
		own = part{filepath.Base(path), claim{name: filepath.Base(path)}}
	}
	c.fsys = os.DirFS(c.dir)
	c.course = f.courseCode(path)
	who := Person{Name: plain.Name(filepath.Base(resolve(path)))}
	c.Submissions = []*Submission{{People: []Person{who}, System: Plain, class: c, parts: []part{own}}}
	return c, nil
}

func resolve(path string) string {
	absolute, _ := filepath.Abs(path) // failing that, the path will do for a name
	return cmp.Or(absolute, path)
}

func (c *Class) open(download string) error {
	info, err := os.Stat(download)
	if err != nil {
		return err
	}
	if info.IsDir() {
		c.fsys = os.DirFS(download)
		c.dir = download
		return nil
	}
	if !info.Mode().IsRegular() || !strings.EqualFold(filepath.Ext(download), ".zip") {
		return fmt.Errorf("%s is neither a folder of submissions nor a .zip of them", download)
	}
	c.zip, err = os.Open(download)
	if err != nil {
		return err
	}
	c.fsys, err = archive.OpenZip(c.zip, info.Size(), download)
	return err
}

// read groups the entries, and looks into a folder that is merely around them all.
func (c *Class) read(name string) error {
	entries, err := fs.ReadDir(c.fsys, ".")
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isLitter(e.Name()) || c.skips(e.Name()) })
	if len(entries) == 1 && entries[0].IsDir() {
		inner := *c
		inner.fsys, _ = fs.Sub(c.fsys, entries[0].Name()) // it is a valid name
		if c.dir != "" {
			inner.dir = filepath.Join(c.dir, entries[0].Name())
		}
		if err := inner.read(entries[0].Name()); err != nil || inner.isClass() {
			*c = inner
			return err
		}
	}
	return c.group(listing{fsys: c.fsys, name: name, entries: entries, entry: c.finder.Entry})
}

func (c *Class) skips(name string) bool {
	return c.dir != "" && slices.ContainsFunc(slices.Concat(c.finder.Course, c.finder.Skip), func(other string) bool {
		return outfile.Same(other, filepath.Join(c.dir, name))
	})
}

// isClass tells the folder that unpacking a download adds from a lone student's.
func (c *Class) isClass() bool {
	bots := 0
	for _, s := range c.Submissions {
		if s.System != Plain {
			return true
		}
		if isCalled(s.Name(), c.finder.Entry) {
			return false
		}
		if bots < 2 && c.hasBot(s.parts[0].path) {
			bots++
		}
	}
	return bots > 1
}

func (c *Class) hasBot(entry string) (found bool) {
	_ = fs.WalkDir(c.fsys, entry, func(name string, _ fs.DirEntry, _ error) error { // the unreadable has none
		found = archive.Is(name) || external.IsSource(name) && external.HasMove(name, readSource(c.fsys, name))
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func (c *Class) group(l listing) error {
	byKey := map[string]*Submission{}
	for _, system := range systems() {
		l.certain = system.name == c.finder.System
		if c.finder.System != "" && !l.certain && system.name != Plain {
			continue
		}
		claims, err := system.read(l)
		if err != nil {
			return err
		}
		before := len(c.Submissions)
		l.entries = slices.DeleteFunc(l.entries, func(e fs.DirEntry) bool {
			found, claimed := claims[e.Name()]
			if claimed && !found.ignored {
				key := path.Join(system.name, found.key)
				if byKey[key] == nil {
					byKey[key] = &Submission{People: found.people, System: system.name}
					c.Submissions = append(c.Submissions, byKey[key])
				}
				byKey[key].add(part{e.Name(), found})
			}
			return claimed
		})
		if len(c.Submissions) > before {
			c.Systems = append(c.Systems, system.title)
		}
	}
	slices.SortFunc(c.Submissions, func(a, b *Submission) int { return cmp.Compare(a.parts[0].path, b.parts[0].path) })
	return nil
}

// add keeps only the latest attempt.
func (s *Submission) add(p part) {
	if p.attempt < s.attempt {
		s.retried = true
		return
	}
	if p.attempt > s.attempt {
		*s = Submission{People: s.People, System: s.System, attempt: p.attempt, retried: s.parts != nil}
	}
	s.parts = append(s.parts, p)
	s.Late = s.Late || p.late
	s.typed = s.typed || p.typed
	// Canvas shows feedback under the name of the file that it answers, and text reads best as text.
	if s.Feedback == "" || p.feedback != "" && path.Ext(p.name) == ".txt" {
		s.Feedback = p.feedback
	}
}

// nameEveryone makes the names unique: namesakes get their id added.
func (c *Class) nameEveryone() {
	namesakes, taken := map[string]int{}, map[string]bool{}
	for _, s := range c.Submissions {
		for _, p := range s.People {
			namesakes[p.Name]++
		}
	}
	for _, s := range c.Submissions {
		s.class = c
		s.People = slices.Clone(s.People)
		for i, p := range s.People {
			if namesakes[p.Name] > 1 && p.ID != "" {
				p.Name += "_" + p.ID
			}
			name := plain.Unique(cmp.Or(plain.Name(p.Name), "unnamed"), taken)
			s.People[i] = Person{name, plain.Name(p.ID), plain.Line(p.Email, 300)}
		}
	}
}

// Fingerprint changes when the submission's files do.
func (s *Submission) Fingerprint(ctx context.Context) string {
	sum := sha256.New()
	for _, p := range s.parts {
		err := fs.WalkDir(s.class.fsys, p.path, func(name string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() {
				return cmp.Or(err, ctx.Err())
			}
			info, err := d.Info()
			if err == nil {
				fmt.Fprintf(sum, "%q %d %d", name, info.Size(), info.ModTime().UnixNano())
			}
			return err
		})
		fmt.Fprint(sum, err)
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}
