package submission

import (
	"errors"
	"syscall"

	"golang.org/x/sys/windows"
)

// isBadName reports whether a file could not be made because of its path, such as one with ? or * in it.
func isBadName(err error) bool {
	var code syscall.Errno
	if !errors.As(err, &code) {
		return false
	}

	switch code {
	case windows.ERROR_INVALID_NAME, windows.ERROR_FILENAME_EXCED_RANGE, windows.ERROR_DIRECTORY,
		windows.ERROR_PATH_NOT_FOUND, windows.ERROR_FILE_NOT_FOUND, syscall.EINVAL, syscall.EISDIR:
		return true
	}
	return false
}
