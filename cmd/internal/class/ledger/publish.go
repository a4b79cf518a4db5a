package ledger

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/course"
	"github.com/nimarena/nimarena/cmd/internal/class/sheet"
	"github.com/nimarena/nimarena/cmd/internal/class/work"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
)

const infoName = "info.csv"

// An output is a file or a folder that a run puts in place.
type output struct {
	fingerprint string
	data        []byte // of a file
	aside       string // where it is ready; empty for a folder that stays as it is
}

// A publication has the outputs of a run, by their paths in the folder.
type publication map[string]*output

func (p publication) addFile(name string, data []byte) {
	p[name] = &output{fingerprint: work.Hash(data), data: data}
}

// Publish writes a class that is scored and accounted for. All is written aside first, and the
// ledger comes last, so a run that fails or is killed can be run again. Regraded has the works of --only.
func (f *Folder) Publish(c *Class, rubric *course.Course, regraded []*Work) error {
	p := publication{}
	if err := f.addSources(p, c); err != nil {
		return err
	}
	p.addFile(path.Join(SourcesDir, infoName), c.info().Bare())
	taken := map[string]bool{}
	for _, r := range c.Rows() {
		name := path.Join(FeedbackDir, outfile.Name(r.Name, taken)+".txt")
		if r.Status != course.Missing {
			p.addFile(name, []byte(r.Feedback()))
		}
	}
	grades := c.grades(rubric)
	p.addFile(GradesName, grades.Bytes())
	edited := f.edited(c, GradesName)
	if regraded != nil && edited != "" {
		c.keepEdits(grades, edited, regraded)
		p[GradesName].data = grades.Bytes() // by its fingerprint, the next run still finds it edited
	}
	if c.book != nil {
		upload, err := c.book.Fill(c.Rows())
		if err != nil {
			return err
		}
		c.Note(upload.Notes...)
		p.addFile(GradebookName, upload.Grades)
		p.addFile(UploadName, upload.Feedback)
	}
	if err := f.putInPlace(p, c); err != nil {
		return err
	}

	l := *c.ledger
	l.Format = format
	l.Version = version
	l.MarksVersion = marksVersion
	l.Shown = c.shown()
	l.Written = map[string]string{}
	for name, o := range p {
		l.Written[name] = o.fingerprint
	}
	return outfile.Write(f.Path(LedgerName), func(w io.Writer) error { return json.NewEncoder(w).Encode(l) })
}

// edited returns the text of a file that is not as it was written, or nothing.
func (f *Folder) edited(c *Class, name string) string {
	now, _ := work.Fingerprint(f.Path(name)) // putInPlace reports that
	if now == c.ledger.Written[name] {
		return ""
	}
	text, _, _ := sheet.ReadText(f.Path(name), "") // then it is only kept aside
	return text
}

// addSources gives a folder to each work that is somebody's own, and keeps the files of each regrade.
func (f *Folder) addSources(p publication, c *Class) error {
	names := map[*Work]string{}
	for _, e := range c.Entries {
		if e.Regrade != nil {
			names[e.Regrade] = e.Label
			continue
		}
		for _, w := range e.Handed {
			names[w] = cmp.Or(names[w], e.team.Name, e.Label)
		}
	}
	taken := map[string]bool{infoName: true}
	for _, w := range c.ledger.Works {
		if names[w] == "" || w.Files.Dir != "" {
			w.Folder = ""
		}
		taken[strings.ToLower(w.Folder)] = true
	}
	for _, w := range c.ledger.Works {
		if names[w] != "" && w.Files.Dir != "" {
			w.Folder = outfile.Name(names[w], taken)
		}
		if w.Folder != "" {
			p[path.Join(SourcesDir, w.Folder)] = &output{fingerprint: w.Fingerprint, aside: w.Files.Dir}
		}
		if w.Regrade == nil {
			continue
		}
		kept := &output{fingerprint: w.Fingerprint}
		p[path.Join(regradesDir, w.Fingerprint)] = kept
		if w.Files.Dir != "" {
			var err error
			kept.aside, err = f.CopyAside(w.Files.Dir)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// CopyAside returns a copy of a folder, which does not outlast the run.
func (f *Folder) CopyAside(dir string) (string, error) {
	aside, err := f.Aside()
	if err != nil {
		return "", err
	}
	return aside, os.CopyFS(aside, os.DirFS(dir))
}

// putInPlace replaces or removes only what is as we wrote it. All else is kept aside.
func (f *Folder) putInPlace(p publication, c *Class) error {
	found := map[string]string{} // the fingerprint of what is at each path that has to change
	for _, name := range slices.Concat(slices.Collect(maps.Keys(p)), slices.Collect(maps.Keys(c.ledger.Written))) {
		o := p[name]
		_, seen := found[name]
		if seen || !filepath.IsLocal(name) || o != nil && o.data == nil && o.aside == "" {
			continue
		}
		now, err := work.Fingerprint(f.Path(name))
		if err == nil && o != nil && o.data != nil && o.aside == "" && now != work.Hash(o.data) {
			o.aside, err = f.writeAside(o.data)
		}
		if err != nil {
			return err
		}
		if o == nil || o.aside != "" {
			found[name] = now
		}
	}
	var kept []string
	// The sheets come first: on Windows, a spreadsheet that has one open stops the run there.
	isSheet := func(name string) int { return strings.Count(name, "/") }
	for _, name := range slices.SortedFunc(maps.Keys(found), func(a, b string) int {
		return cmp.Or(isSheet(a)-isSheet(b), cmp.Compare(a, b))
	}) {
		isOurs := found[name] == c.ledger.Written[name] || p[name] != nil && found[name] == p[name].fingerprint
		keptAs, err := f.replace(name, p[name], found[name] != "" && !isOurs)
		if err != nil {
			return cannotReplace(f.Path(name), err)
		}
		if keptAs != "" {
			kept = append(kept, plain.Text(keptAs))
		}
	}
	if kept != nil {
		c.notef("What you may have edited is written anew, and the old is kept as %s. To tell a student something, "+
			"use the column comment in %s; to set a score, use an override.", prose.List(kept, 10), MarksName)
	}
	return nil
}

func (f *Folder) writeAside(data []byte) (string, error) {
	aside, err := f.Aside()
	if err != nil {
		return "", err
	}
	return aside, os.WriteFile(aside, data, 0o666)
}

// replace puts an output, which may be nil, at its path. It returns where it has kept what was there.
func (f *Folder) replace(name string, o *output, keep bool) (keptAs string, err error) {
	to, err := f.Aside()
	if keep {
		to = f.editedPath(name)
		keptAs = to
	}
	if err != nil {
		return "", err
	}
	if keep || o == nil || o.data == nil { // a file of ours is replaced in one step
		if err := move(f.Path(name), to); err != nil && !errors.Is(err, os.ErrNotExist) {
			return "", err
		}
	}
	if o == nil {
		return keptAs, nil
	}
	return keptAs, move(o.aside, f.Path(name))
}

// editedPath returns a free path for keeping something aside.
func (f *Folder) editedPath(name string) string {
	for n := 1; ; n++ {
		to := f.Path(editedDir, strconv.Itoa(n), name)
		if _, err := os.Lstat(to); err != nil {
			return to
		}
	}
}

func move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.Rename(from, to)
}

func cannotReplace(path string, err error) error {
	return fmt.Errorf("cannot replace %s (%w): if another program has it open, close it and try again",
		path, cmp.Or(errors.Unwrap(err), err))
}

// ReadMarks reads marks.csv, which need not be there. It has a note if the file may have been misread.
func (f *Folder) ReadMarks(encoding string) (m *Marks, note string, err error) {
	text, note, err := sheet.ReadText(f.Path(MarksName), encoding)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, "", err
	}
	m, err = ParseMarks(text)
	if err == nil {
		m.guessed = note != ""
	}
	return m, note, err
}

// WriteMarks writes marks.csv, if anything was added to it. One that may have been misread is kept aside too.
func (f *Folder) WriteMarks(m *Marks) error {
	if !m.changed {
		return nil
	}
	aside, err := f.Aside()
	if err == nil {
		err = outfile.Write(aside, func(w io.Writer) error {
			_, err := w.Write(m.sheet.Bytes())
			return err
		})
	}
	if err == nil {
		_, err = f.replace(MarksName, &output{data: []byte{}, aside: aside}, m.guessed)
	}
	if err != nil {
		return cannotReplace(f.Path(MarksName), err)
	}
	return nil
}
