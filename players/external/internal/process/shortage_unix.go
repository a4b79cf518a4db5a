//go:build unix

package process

import (
	"errors"
	"syscall"
)

// shortageIn returns what an error says that the machine ran out of, or nil.
func shortageIn(err error) error {
	// Before exec, Go moves descriptors to above the highest that the child
	// gets. Where that is past the limit on open files, the system says EBADF.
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
