package process

import (
	"errors"

	"golang.org/x/sys/windows"
)

// shortageIn returns the cause of err if that is a shortage of resources, and otherwise nil.
func shortageIn(err error) error {
	if errors.Is(err, windows.ERROR_NO_SYSTEM_RESOURCES) {
		return windows.ERROR_NO_SYSTEM_RESOURCES
	}
	return nil
}
