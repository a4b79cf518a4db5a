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
	data        []byte // the contents, if it is a file
	staged      string // where it is staged; empty for a folder that stays as it is
}

// A publication has the outputs of a run, by their paths in the folder.
type publication map[string]*output

func (p publication) addFile(name string, data []byte) {
	p[name] = &output{fingerprint: submission.Hash(data), data: data}
}

// Publish writes a class that is scored and accounted for. Everything is staged first, and the
// ledger is written last, so a run that fails or is killed can be run again. Regraded has the
// submissions that --only has graded again.
func (f *Folder) Publish(c *Class, rubric *course.Course, regraded []*Submission) error {
	outputs := publication{}
	if err := f.addSources(outputs, c); err != nil {
		return err
	}
	outputs.addFile(path.Join(SourcesDir, infoName), c.dolosIndex().PlainBytes())
	outputs.addFeedback(c)
	f.addGrades(outputs, c, rubric, regraded)
	if err := outputs.addUploads(c); err != nil {
		return err
	}

	if err := f.putInPlace(outputs, c); err != nil {
		return err
	}
	return f.writeLedger(outputs, c)
}

// addFeedback adds a text for each student who has a submission or a score.
func (p publication) addFeedback(c *Class) {
	taken := map[string]bool{}
	for _, r := range c.Rows() {
		// A missing student takes a name too, so that no classmate's file is renamed when they hand in.
		name := path.Join(FeedbackDir, disk.FileName(r.Name, taken)+".txt")
		if r.Status != course.Missing {
			p.addFile(name, []byte(r.Feedback()))
		}
	}
}

// addGrades adds grades.csv. After a regrade, the file keeps the instructor's edits.
func (f *Folder) addGrades(p publication, c *Class, rubric *course.Course, regraded []*Submission) {
	grades := c.grades(rubric)
	p.addFile(GradesName, grades.Bytes())

	if edited := f.editedText(c, GradesName); regraded != nil && edited != "" {
		c.keepEdits(grades, edited, regraded)
		p[GradesName].data = grades.Bytes() // The fingerprint stays, so the next run still sees the edits.
	}
}

// writeLedger writes run.json, with what the next run needs to know of this one.
func (f *Folder) writeLedger(p publication, c *Class) error {
	stored := c.ledger.withSharedInputs()
	stored.Format = format
	stored.Version = version
	stored.MarksVersion = marksVersion
	stored.Shown = c.shown()

	stored.Written = map[string]string{}
	for name, o := range p {
		stored.Written[name] = o.fingerprint
	}

	return disk.WriteAtomically(f.Path(LedgerName), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(stored)
	})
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

// editedText returns the text of a file that has changed since nimarena wrote it. For any other file it
// returns nothing.
func (f *Folder) editedText(c *Class, name string) string {
	now, _ := submission.Fingerprint(f.Path(name)) // putInPlace reports any error.
	if now == c.ledger.Written[name] {
		return ""
	}
	text, _ := sheet.ReadText(f.Path(name), "") // An unreadable file is still kept in the folder edited.
	return text
}

// addSources adds a folder in sources for each submission that counts for somebody, and keeps the
// files of each regrade.
func (f *Folder) addSources(p publication, c *Class) error {
	c.nameSourceFolders()

	for _, s := range c.ledger.Submissions {
		if s.Folder != "" {
			p[path.Join(SourcesDir, s.Folder)] = &output{fingerprint: s.Fingerprint, staged: s.Files.Dir}
		}
		if s.Regrade == nil {
			continue
		}

		kept := &output{fingerprint: s.Fingerprint}
		p[path.Join(regradesDir, s.Fingerprint)] = kept
		if s.isUnpacked() {
			var err error
			kept.staged, err = f.StageCopy(s.Files.Dir)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// nameSourceFolders sets the Folder of each submission that counts for somebody, and clears that of any other.
func (c *Class) nameSourceFolders() {
	owners := map[*Submission]string{}
	for _, e := range c.Entries {
		if e.Regrade != nil {
			owners[e.Regrade] = e.Label
			continue
		}
		for _, s := range e.Downloaded {
			owners[s] = cmp.Or(owners[s], e.team.Name, e.Label)
		}
	}

	// A submission that was not unpacked in this run keeps its folder.
	taken := map[string]bool{infoName: true}
	for _, s := range c.ledger.Submissions {
		if owners[s] == "" || s.isUnpacked() {
			s.Folder = ""
		}
		taken[strings.ToLower(s.Folder)] = true
	}

	for _, s := range c.ledger.Submissions {
		if owners[s] != "" && s.isUnpacked() {
			s.Folder = disk.FileName(owners[s], taken)
		}
	}
}

// isUnpacked reports whether this run has staged the submission's files.
func (s *Submission) isUnpacked() bool { return s.Files.Dir != "" }

// StageCopy makes a temporary copy of a folder, and returns its path.
func (f *Folder) StageCopy(dir string) (string, error) {
	staged, err := f.StagingPath()
	if err != nil {
		return "", err
	}
	return staged, os.CopyFS(staged, os.DirFS(dir))
}
