package process

import (
	"errors"

	"golang.org/x/sys/windows"
)

// shortageIn returns what an error says that the machine ran out of, or nil.
func shortageIn(err error) error {
	if errors.Is(err, windows.ERROR_NO_SYSTEM_RESOURCES) {
		return windows.ERROR_NO_SYSTEM_RESOURCES
	}
	return nil
}
