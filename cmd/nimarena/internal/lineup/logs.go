package lineup

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/nimarena/nimarena/internal/disk"
)

// A logFile remembers a failed write, which a bot's log does not report.
type logFile struct {
	file *os.File
	err  error
}

func (f *logFile) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	f.err = cmp.Or(f.err, err)
	return n, err
}

// A noLog stands in for a log, and only notes that it was written to.
type noLog struct{ written atomic.Bool }

func (n *noLog) Write(p []byte) (int, error) {
	if len(bytes.TrimSpace(p)) > 0 {
		n.written.Store(true)
	}
	return len(p), nil
}

// Unlogged reports whether a bot has printed something while there was no LogDir.
func (l *Lineup) Unlogged() bool { return l.unlogged.written.Load() }

// openLogs gives each bot its log. It appends to the files, so that a resumed run keeps the logs of its first part.
func (l *Lineup) openLogs(specs []Spec) error {
	taken := map[string]bool{}
	for i, s := range specs {
		if l.LogDir == "" {
			specs[i].Source.Log = &l.unlogged
			continue
		}
		if s.IsBuiltin() || s.hasNoBot() {
			continue
		}

		if err := os.MkdirAll(l.LogDir, 0o777); err != nil {
			return err
		}
		name := disk.FileName(cmp.Or(s.Label, filepath.Base(s.Text)), taken) + ".log"
		f, err := os.OpenFile(filepath.Join(l.LogDir, name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		l.logs = append(l.logs, &logFile{file: f})
		specs[i].Source.Log = l.logs[len(l.logs)-1]
	}
	return nil
}
