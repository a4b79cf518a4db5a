//go:build unix

package process

import (
	"errors"
	"syscall"
)

// shortageIn returns the cause of err if that is a shortage of resources, and otherwise nil.
func shortageIn(err error) error {
	// Before exec, Go moves some descriptors to high numbers. If such a number is over the limit on
	// open files, the system reports EBADF, although the real cause is that limit.
	if errors.Is(err, syscall.EBADF) {
		return syscall.EMFILE
	}
	for _, shortage := range []error{syscall.EMFILE, syscall.ENFILE, syscall.EAGAIN, syscall.ENOMEM} {
		if errors.Is(err, shortage) {
			return shortage
		}
	}
	return nil
}
