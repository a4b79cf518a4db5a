package ledger

import (
	"cmp"
	"encoding/json"
	"io"
	"os"
	"path"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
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
	p[name] = &output{fingerprint: submission.Hash(data), data: data}
}

// Publish writes a class that is scored and accounted for. All is written aside first, and the
// ledger comes last, so a run that fails or is killed can be run again. Regraded has the works of --only.
func (f *Folder) Publish(c *Class, rubric *course.Course, regraded []*Submission) error {
	p := publication{}
	if err := f.addSources(p, c); err != nil {
		return err
	}
	p.addFile(path.Join(SourcesDir, infoName), c.info().Bare())
	taken := map[string]bool{}
	for _, r := range c.Rows() {
		name := path.Join(FeedbackDir, disk.FileName(r.Name, taken)+".txt")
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
	if err := p.addUploads(c); err != nil {
		return err
	}
	if err := f.putInPlace(p, c); err != nil {
		return err
	}

	l := c.ledger.withSharedInputs()
	l.Format = format
	l.Version = version
	l.MarksVersion = marksVersion
	l.Shown = c.shown()
	l.Written = map[string]string{}
	for name, o := range p {
		l.Written[name] = o.fingerprint
	}
	return disk.WriteAtomically(f.Path(LedgerName), func(w io.Writer) error { return json.NewEncoder(w).Encode(l) })
}

// addUploads adds the files that go back to the course system, if there is a gradebook.
func (p publication) addUploads(c *Class) error {
	if c.book == nil {
		return nil
	}

	setup := &c.ledger.Setup
	for _, line := range c.book.Lines() {
		line.WasSent = setup.Sent[line.ID]
	}
	upload, err := c.book.Fill(c.Rows())
	if err != nil {
		return err
	}

	if setup.Sent == nil {
		setup.Sent = map[download.StudentID]bool{}
	}
	for _, id := range upload.Sent {
		setup.Sent[id] = true
	}
	c.Note(upload.Notes...)
	p.addFile(GradebookName, upload.Grades)
	p.addFile(UploadName, upload.Feedback)
	return nil
}

// edited returns the text of a file that is not as it was written, or nothing.
func (f *Folder) edited(c *Class, name string) string {
	now, _ := submission.Fingerprint(f.Path(name)) // putInPlace reports that
	if now == c.ledger.Written[name] {
		return ""
	}
	text, _ := sheet.ReadText(f.Path(name), "") // then it is only kept aside
	return text
}

// addSources gives a folder to each work that is somebody's own, and keeps the files of each regrade.
func (f *Folder) addSources(p publication, c *Class) error {
	names := map[*Submission]string{}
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
	for _, w := range c.ledger.Submissions {
		if names[w] == "" || w.Files.Dir != "" {
			w.Folder = ""
		}
		taken[strings.ToLower(w.Folder)] = true
	}
	for _, w := range c.ledger.Submissions {
		if names[w] != "" && w.Files.Dir != "" {
			w.Folder = disk.FileName(names[w], taken)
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
