package ledger

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrBusy says that another run has the folder.
var ErrBusy = errors.New("is in use by another run of nimarena")

const lockName = tempPrefix + "lock"

// A lock keeps other runs out of a folder. The system releases it if its run is killed.
//
// It has two parts. The lock on the folder itself holds between the users of one computer,
// whatever they may do with each other's files. The lock on a file in the folder holds
// between computers that share the folder, and on Windows, which cannot lock a folder.
type lock struct {
	folder, file *flock.Flock
}

// takeLock locks an existing folder, or returns ErrBusy.
func takeLock(dir string) (*lock, error) {
	l := &lock{
		folder: flock.New(dir, flock.SetFlag(os.O_RDONLY)),
		file:   flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR)),
	}

	// An error other than ErrBusy means that this file system cannot lock a folder.
	if runtime.GOOS != "windows" && errors.Is(tryLock(l.folder), ErrBusy) {
		return nil, ErrBusy
	}

	err := tryLock(l.file)
	if errors.Is(err, fs.ErrPermission) && l.folder.Locked() {
		// No run holds the folder, so a killed run of another user has left this file.
		err = errors.Join(os.Remove(l.file.Path()), tryLock(l.file))
	}
	if err != nil {
		return nil, errors.Join(err, l.folder.Unlock())
	}

	_ = os.Chmod(l.file.Path(), 0o666) // This fails on a colleague's file, which has that mode already.
	return l, nil
}

// tryLock locks what is at a path now. The last holder may have removed the file that
// was opened a moment ago, and a lock on a removed file would keep nobody out.
func tryLock(f *flock.Flock) error {
	locked, err := f.TryLock()
	if !locked {
		return cmp.Or(err, ErrBusy)
	}

	held, heldErr := f.Stat()
	current, currentErr := os.Stat(f.Path())
	if heldErr != nil || currentErr != nil || !os.SameFile(held, current) {
		return errors.Join(ErrBusy, f.Unlock())
	}
	return nil
}

// release lets other runs have the folder. If removeFolder is set, it removes the folder if that is empty.
func (l *lock) release(removeFolder bool) error {
	// The file is removed while it is still locked. Windows refuses to remove a file
	// that any run has open, so there it is safe to try again afterwards.
	_ = os.Remove(l.file.Path())
	err := l.file.Unlock()
	if runtime.GOOS == "windows" {
		_ = os.Remove(l.file.Path())
	}

	if removeFolder {
		_ = os.Remove(l.folder.Path())
	}
	return errors.Join(err, l.folder.Unlock())
}
