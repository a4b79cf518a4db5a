//go:build !windows

package submission

import (
	"errors"
	"syscall"
)

// isBadName reports whether a file could not be made because of its path.
func isBadName(err error) bool {
	return errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG) || errors.Is(err, syscall.EINVAL)
}
