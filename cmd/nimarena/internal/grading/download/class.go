package download

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players/external"
)

// maxLoaded is the most sources that are loaded in order to tell whether a folder is a class.
const maxLoaded = 12

// IsClass reports whether the download is a class's, and not one student's folder. A class has a
// bot in more than one entry.
func (d *Download) IsClass() bool {
	// Only a class has a course system's names, and only one student's folder has the bot at its top.
	for _, s := range d.Submissions {
		if s.System() != Plain {
			return true
		}
		if submission.IsCalled(s.parts[0].path, d.reader.Entry) {
			return false
		}
	}

	// Names settle most entries, and are quicker than loading a source.
	bots := 0
	var unsettled []string
	for _, s := range d.Submissions {
		if entry := s.parts[0].path; d.holds(entry, d.isNamedAsBot) {
			bots++
		} else {
			unsettled = append(unsettled, entry)
		}
	}

	loaded := 0
	hasMove := func(name string) bool {
		if !external.IsSource(name) || !submission.MentionsMove(submission.ReadSource(d.fsys, name)) {
			return false
		}
		loaded++
		return loaded > maxLoaded || d.mayHaveMove(name)
	}

	for _, entry := range unsettled {
		if bots < 2 && len(d.Submissions) > 1 && d.holds(entry, hasMove) {
			bots++
		}
	}
	return bots > 1
}

func (d *Download) isNamedAsBot(name string) bool {
	return submission.IsArchive(name) || (external.IsSource(name) && submission.IsCalled(name, d.reader.Entry))
}

// mayHaveMove reports whether a source may have a move function. It loads a copy of the source and
// of the sources beside it. A source that does not load may have one.
func (d *Download) mayHaveMove(name string) bool {
	dir, err := os.MkdirTemp("", "nimarena-entry-")
	if err != nil {
		return true
	}
	defer os.RemoveAll(dir)

	entries, _ := fs.ReadDir(d.fsys, path.Dir(name)) // After an error, the source does not load.
	for _, entry := range entries {
		if !external.IsSource(entry.Name()) {
			continue
		}
		source := submission.ReadSource(d.fsys, path.Join(path.Dir(name), entry.Name()))
		if err := os.WriteFile(filepath.Join(dir, entry.Name()), source, 0o600); err != nil {
			return true
		}
	}

	has, err := d.reader.HasMove(external.Source{Path: filepath.Join(dir, path.Base(name))})
	return has || err != nil
}
