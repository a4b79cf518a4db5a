// Package download reads a course system's download: who handed in which files, and when.
// It also says who is who. A student is an ID, and a name is only a label.
package download

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// A Reader opens downloads.
type Reader struct {
	System   string   // the course system, or empty to recognise it from the names
	OrPlain  bool     // whether entries that do not fit the System are read as plain files
	Entry    string   // the name of the file that is expected to hold the bot
	Require  []string // the names of the files that are asked for
	Encoding string   // the encoding of names in zip files that are not UTF-8
	Skip     []string // the paths that are not submissions
	// HasMove reports whether a source has a move function. It is used to tell a class's folder
	// from one student's.
	HasMove func(external.Source) (bool, error)

	// These settle a name that can be read in two ways.
	Known    Students // the class, as far as it is known
	KnowsAll bool     // whether a gradebook lists the whole class
	Titles   []string // the assignment's titles in earlier downloads
}

// A Download is an open download. It must be closed.
type Download struct {
	Submissions []*Submission
	Systems     []string // the titles of the course systems that were recognised
	Skipped     []string // the entries that may be a student's, but are in no submission

	reader Reader
	fsys   fs.FS
	dir    string   // where fsys is on the disk; empty in a zip file
	zip    *os.File // the open zip file; nil for a folder
}

// Open finds the submissions in a folder or a zip file.
func (r Reader) Open(path string) (*Download, error) {
	d := &Download{reader: r}
	err := d.open(path)
	if err == nil {
		err = d.read(strings.TrimSuffix(filepath.Base(disk.Resolve(path)), ".zip"))
	}

	switch {
	case err != nil:
	case len(d.Submissions) > 0:
		return d, nil
	case r.System != "" && d.Skipped != nil:
		err = fmt.Errorf("%s has nothing that is named as in a download from %s: %s", path, r.System,
			prose.List(d.Skipped, 10))
	default:
		err = fmt.Errorf("%s has no submissions: it should hold a file or a folder for each student", path)
	}
	return nil, errors.Join(err, d.Close())
}

// OpenEntry reads a file or a folder as the only entry of a download, and so as one student's
// submission.
func (r Reader) OpenEntry(path string) (*Download, error) {
	path = disk.Resolve(path)
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}

	dir := filepath.Dir(path)
	d := &Download{reader: r, fsys: os.DirFS(dir), dir: dir}
	err = d.group(listing{
		Reader: r, fsys: d.fsys, name: filepath.Base(dir), entries: []fs.DirEntry{fs.FileInfoToDirEntry(info)},
	})

	// Gradescope's list in the folder above names the classmates too.
	d.Submissions = slices.DeleteFunc(d.Submissions, func(s *Submission) bool { return s.parts[0].path == "" })
	return d, err
}

// Close closes the zip file, if it is one.
func (d *Download) Close() error {
	if d.zip == nil {
		return nil
	}
	return d.zip.Close()
}

func (d *Download) open(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}

	if info.IsDir() {
		d.fsys = os.DirFS(path)
		d.dir = path
		return nil
	}

	if !info.Mode().IsRegular() || !strings.EqualFold(filepath.Ext(path), ".zip") {
		return fmt.Errorf("%s is neither a folder of submissions nor a .zip of them", path)
	}

	d.zip, err = os.Open(path)
	if err != nil {
		return err
	}
	d.fsys, err = submission.OpenZip(d.zip, info.Size(), path, d.reader.Encoding)
	return err
}

// read groups the entries into submissions. If a single folder holds the whole class, it reads that
// folder.
func (d *Download) read(name string) error {
	entries, err := d.entries()
	if err != nil {
		return err
	}

	if len(entries) == 1 && entries[0].IsDir() {
		inner := d.subfolder(entries[0].Name())
		if err := inner.read(entries[0].Name()); err != nil || inner.IsClass() {
			*d = inner
			return err
		}
	}
	return d.group(listing{Reader: d.reader, fsys: d.fsys, name: name, entries: entries})
}

// entries returns what is at the top of the download, without junk files. A hidden entry
// that holds code may be a student's, so it is added to Skipped.
func (d *Download) entries() ([]fs.DirEntry, error) {
	all, err := fs.ReadDir(d.fsys, ".")
	if err != nil {
		return nil, err
	}

	var entries []fs.DirEntry
	for _, e := range all {
		isMacMetadata := strings.HasPrefix(e.Name(), "._")
		switch {
		case d.ignores(e.Name()):
		case !disk.IsJunk(e.Name()):
			entries = append(entries, e)
		case !isMacMetadata && d.holds(e.Name(), isCode):
			d.Skipped = append(d.Skipped, prose.SafeName(e.Name()))
		}
	}
	return entries, nil
}

// subfolder returns a copy of the download whose top is one of its folders.
func (d *Download) subfolder(name string) Download {
	inner := *d
	inner.fsys, _ = fs.Sub(d.fsys, name) // The name is valid, since ReadDir returned it.
	if d.dir != "" {
		inner.dir = filepath.Join(d.dir, name)
	}
	return inner
}

// ignores reports whether an entry is left out without a remark.
func (d *Download) ignores(name string) bool {
	isThisEntry := func(path string) bool { return disk.SameFile(path, filepath.Join(d.dir, name)) }
	isIgnored := d.dir != "" && slices.ContainsFunc(d.reader.Skip, isThisEntry)
	return name == "__MACOSX" || isIgnored
}

// holds reports whether any of an entry's files fits.
func (d *Download) holds(entry string, fits func(name string) bool) bool {
	return slices.ContainsFunc(filesOf(d.fsys, entry), fits)
}

// filesOf returns the paths of an entry's files, as far as it can be read.
func filesOf(fsys fs.FS, entry string) (paths []string) {
	_ = fs.WalkDir(fsys, entry, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func isCode(name string) bool { return external.IsSource(name) || submission.IsArchive(name) }

// group gives each entry to one submission, or to Skipped.
func (d *Download) group(l listing) error {
	for _, system := range systems {
		l.isNamedSystem = system.name == d.reader.System
		isFallback := system.name == Plain && l.OrPlain
		if d.reader.System != "" && !l.isNamedSystem && !isFallback {
			continue
		}

		claims, err := system.read(l)
		if err != nil {
			return err
		}
		d.addSubmissions(system, claims)
		l.entries = unclaimed(l.entries, claims)
	}

	for _, e := range l.entries {
		d.Skipped = append(d.Skipped, prose.SafeName(e.Name()))
	}

	slices.SortFunc(d.Submissions, func(a, b *Submission) int {
		return cmp.Or(cmp.Compare(a.parts[0].path, b.parts[0].path), cmp.Compare(a.Senders[0].ID, b.Senders[0].ID))
	})
	return nil
}

// addSubmissions makes one submission of each sender's claims.
func (d *Download) addSubmissions(from system, claims []claim) {
	bySender := map[string][]claim{}
	for _, c := range claims {
		if !c.ignored {
			key := string(c.Senders[0].ID) + "/" + c.Senders[0].Name
			bySender[key] = append(bySender[key], c)
		}
	}

	for _, own := range bySender {
		d.Submissions = append(d.Submissions, d.newSubmission(own))
	}
	if len(bySender) > 0 {
		d.Systems = append(d.Systems, from.title)
	}
}

// unclaimed removes the entries that have a claim.
func unclaimed(entries []fs.DirEntry, claims []claim) []fs.DirEntry {
	claimed := map[string]bool{}
	for _, c := range claims {
		claimed[c.path] = true
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return claimed[e.Name()] })
}

// Labels returns a unique name for each submission.
func (d *Download) Labels() []string {
	var senders []*Student
	for _, s := range d.Submissions {
		senders = append(senders, &s.Senders[0])
	}
	return Labels(senders)
}
