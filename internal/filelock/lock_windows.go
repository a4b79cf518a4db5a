package filelock

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// Lock holds f until it is closed. A file system without locks is no error.
func Lock(f *os.File) error {
	// The locked byte lies far beyond the end, so that the file can still be read.
	at := &windows.Overlapped{OffsetHigh: 1 << 30}
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(f.Fd()), flags, 0, 1, 0, at)
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrHeld
	}
	return nil
}
