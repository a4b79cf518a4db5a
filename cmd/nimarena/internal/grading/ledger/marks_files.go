package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/disk"
)

// HistoryName is the file in a graded folder that has every change to the marks.
const HistoryName = "marks-history.json"

const historyFormat = "nimarena-marks"

// ReadMarks reads marks.csv and its history.
func (f *Folder) ReadMarks(encoding string) (*Marks, error) {
	m := &Marks{sharedOverrides: f.Ledger != nil && f.Ledger.MarksVersion == 1}
	hasHistory, err := m.history.read(f.Path(HistoryName))
	if err != nil {
		return nil, err
	}

	var text string
	m.found, err = os.ReadFile(f.Path(MarksName))
	hadMarks := f.Ledger != nil && f.Ledger.MarksVersion > 0
	switch {
	case errors.Is(err, fs.ErrNotExist) && hadMarks && !hasHistory:
		return nil, fmt.Errorf("%s is missing, and there is no %s to restore it from: put it back, or, "+
			"to start with no marks, create it with the one word student in it", f.Path(MarksName), HistoryName)
	case errors.Is(err, fs.ErrNotExist):
		// The sheet starts empty, and the merge restores any marks from the history.
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(m.found)) == 0:
		return nil, fmt.Errorf("%s is empty: if a program is saving it, try again; "+
			"otherwise delete it, and nimarena will restore it", MarksName)
	default:
		text, err = sheet.Text(f.Path(MarksName), m.found, encoding)
		if err != nil {
			return nil, err
		}
	}

	m.sheet, err = parseSheet(text)
	return m, err
}

// read loads the history, and reports whether its file exists.
func (h *history) read(path string) (exists bool, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		*h = history{Format: historyFormat, Version: marksVersion, Edits: []edit{}, changed: true}
		return false, nil
	}
	if err != nil {
		return false, err
	}

	err = json.Unmarshal(data, h)
	switch {
	case h.Format == historyFormat && h.Version > marksVersion:
		return true, fmt.Errorf("%s has format version %d, and this release reads up to version %d",
			path, h.Version, marksVersion)
	case err != nil || h.Format != historyFormat:
		return true, fmt.Errorf("%s is damaged: check that %s has all your marks, and then delete %s",
			path, MarksName, HistoryName)
	}
	return true, nil
}

// WriteMarks writes the history and then the sheet, and notes any conflicts. The marks are safe once they
// are in the history. So a sheet that another program is using gets only a note, and a later run writes it.
func (f *Folder) WriteMarks(m *Marks, class *Class) error {
	sheetPath := disk.Resolve(f.Path(MarksName))

	if m.history.changed {
		data, err := json.Marshal(m.history)
		if err != nil {
			return err
		}
		// The history holds what the sheet holds, so the same people may read it.
		if err := replaceLike(sheetPath, f.Path(HistoryName), data, nil); err != nil {
			return cannotReplace(f.Path(HistoryName), err)
		}
	}

	if m.changed && !utf8.Valid(m.found) {
		// The sheet is written as UTF-8. If --encoding was wrong, only this copy has what was typed.
		if err := f.keepCopy(MarksName, m.found); err != nil {
			return err
		}
		m.noticef(class, "%s is now saved as UTF-8. The file as you saved it is kept in the folder %s.",
			MarksName, f.Path(editedDir))
	}

	if err := m.writeSheet(sheetPath); err != nil {
		m.noticef(class, "Your marks are saved, but %s does not show them all yet: %v.",
			MarksName, cannotReplace(sheetPath, err))
	}

	for _, conflict := range m.Conflicts(class) {
		class.Note(conflict.String())
	}
	return nil
}

// writeSheet writes the sheet if it has changed, unless another program has saved the file since it was read.
func (m *Marks) writeSheet(path string) error {
	if !m.changed {
		return nil
	}

	// Full rows let checkWidths notice a bare separator that is typed later.
	width := len(m.sheet.Header)
	for i, row := range m.sheet.Rows {
		m.sheet.Rows[i] = sheet.With(row, width, "")[:width]
	}

	return replaceLike(path, path, m.sheet.Bytes(), func() error {
		now, _ := os.ReadFile(path) // A file that is still missing reads as nil.
		if !bytes.Equal(now, m.found) {
			return errors.New("another program has just changed it")
		}
		return nil
	})
}

// replaceLike replaces a file all at once. The new file has the permissions and the group of
// the file at model, if there is one. If check is not nil, it can cancel at the last moment.
func replaceLike(model, path string, data []byte, check func() error) error {
	staged := filepath.Join(filepath.Dir(path), tempPrefix+filepath.Base(path))
	_ = os.Remove(staged) // A killed run may have left one beside a linked sheet.
	defer os.RemoveAll(staged)

	file, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if info, err := os.Stat(model); err == nil {
		// Some file systems have no owners or permissions, and refuse these calls.
		copyOwner(file, info)
		_ = file.Chmod(info.Mode().Perm())
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}

	if check != nil {
		if err := check(); err != nil {
			return err
		}
	}
	return os.Rename(staged, path)
}
