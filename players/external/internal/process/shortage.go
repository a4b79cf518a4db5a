package process

import (
	"errors"
	"fmt"
	"time"
)

// ErrShortage means that the machine had no file, process or memory to spare.
// It says nothing about the program that was to run.
var ErrShortage = errors.New("cannot start a process")

// Retry calls a function that starts a process. If the machine is short of files, processes or
// memory, Retry tries again for a while, because other programs may free theirs. If the shortage
// lasts, the error matches ErrShortage.
func Retry[T any](start func() (T, error)) (T, error) {
	const longestPause = time.Second
	for pause := 20 * time.Millisecond; ; pause *= 2 {
		result, err := start()
		shortage := shortageIn(err)
		if shortage == nil {
			return result, err
		}
		if pause > longestPause {
			return result, fmt.Errorf("%w: %w", ErrShortage, shortage)
		}
		time.Sleep(pause)
	}
}
