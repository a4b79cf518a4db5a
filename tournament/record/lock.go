package record

import (
	"errors"
	"os"

	"github.com/gofrs/flock"
)

// lock keeps two runs from writing one record. A file system without locks is no error.
func lock(path string) (unlock func(), err error) {
	l := flock.New(path + lockSuffix)
	locked, err := l.TryLock()
	if err == nil && !locked {
		return nil, errors.New("another run is using it; wait for that to end")
	}

	return func() {
		_ = l.Unlock() // The lock ends with the process in any case.
		if l.Path() != path {
			_ = os.Remove(l.Path())
		}
	}, nil
}
