package ledger

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/prose"
)

// stageChanged stages each file that has changed, and returns all the paths to replace or remove. The
// sheets come first. On Windows, a sheet that is open in a spreadsheet then stops the run before
// anything else has changed.
func (f *Folder) stageChanged(p publication, written map[string]string) (names []string, err error) {
	for name, o := range p {
		if o.data != nil && !bytes.Equal(submission.ReadFile(f.Path(name)), o.data) {
			o.staged, err = f.stageFile(o.data)
		}
		if err != nil {
			return nil, err
		}
		if o.staged != "" {
			names = append(names, name)
		}
	}

	for name := range written {
		if p[name] == nil && filepath.IsLocal(name) {
			names = append(names, name)
		}
	}

	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), cmp.Compare(a, b))
	})
	return names, nil
}

// putInPlace moves the outputs into the folder. A file that has been edited since nimarena wrote it
// is never overwritten: it moves to the folder edited.
func (f *Folder) putInPlace(p publication, c *Class) error {
	names, err := f.stageChanged(p, c.ledger.Written)
	if err != nil {
		return err
	}

	var kept []string
	for _, name := range names {
		found, err := submission.Fingerprint(f.Path(name))
		if err != nil {
			return cannotReplace(f.Path(name), err)
		}

		isUpToDate := p[name] != nil && found == p[name].fingerprint
		isOurs := found == "" || found == c.ledger.Written[name] || isUpToDate
		keptAs, err := f.replace(name, p[name], !isOurs)
		if err != nil {
			return cannotReplace(f.Path(name), err)
		}
		if keptAs != "" {
			kept = append(kept, prose.Safe(keptAs))
		}
	}

	if kept != nil {
		c.notef("nimarena has replaced files that you may have edited. Your versions are kept as %s. "+
			"To tell a student something, use the column comment in %s. To set a score, use an override.",
			prose.List(kept, 10), MarksName)
	}
	return nil
}

func (f *Folder) stageFile(data []byte) (string, error) {
	staged, err := f.StagingPath()
	if err != nil {
		return "", err
	}
	return staged, os.WriteFile(staged, data, 0o666)
}

// replace puts an output at its path, or removes what is there if the output is nil. If keep is
// set, it moves the old file to the folder edited, and returns that path.
func (f *Folder) replace(name string, o *output, keep bool) (keptAs string, err error) {
	// Close deletes whatever is moved to a staging path.
	oldGoesTo, err := f.StagingPath()
	if err != nil {
		return "", err
	}
	if keep {
		keptAs = f.editedPath(name)
		oldGoesTo = keptAs
	}

	// A rename replaces a file all at once, but it cannot replace a folder.
	isFile := o != nil && o.data != nil
	if keep || !isFile {
		if err := move(f.Path(name), oldGoesTo); err != nil && !errors.Is(err, os.ErrNotExist) {
			return "", err
		}
	}

	if o == nil {
		return keptAs, nil
	}
	return keptAs, move(o.staged, f.Path(name))
}

// editedPath returns an unused path in the folder edited.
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

// keepCopy stores a version of one of the folder's files in the folder edited.
func (f *Folder) keepCopy(name string, data []byte) error {
	staged, err := f.stageFile(data)
	if err != nil {
		return err
	}
	return move(staged, f.editedPath(name))
}
