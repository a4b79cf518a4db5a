// Package filelock keeps two runs from writing the same thing.
package filelock

import "errors"

// ErrHeld means that another run has the lock.
var ErrHeld = errors.New("another run is using it; wait for that to end")
