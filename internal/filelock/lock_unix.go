//go:build unix

package filelock

import (
	"errors"
	"os"
	"syscall"
)

// Lock holds f until it is closed. A file system without locks is no error.
func Lock(f *os.File) error {
	if err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return ErrHeld
	}
	return nil
}
