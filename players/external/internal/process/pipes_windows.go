package process

import (
	"io"
	"os"
	"time"
)

// stderr copies a pipe in the background.
type stderr struct {
	pipe *os.File
	done chan struct{}
}

func copyStderr(pipe *os.File, to io.Writer) *stderr {
	s := &stderr{pipe, make(chan struct{})}
	go func() {
		defer close(s.done)
		_, _ = io.Copy(to, pipe) // it ends when the pipe does
	}()
	return s
}

// flush cannot read a pipe without blocking here, so it only gives the copy a moment.
func (s *stderr) flush() {
	select {
	case <-s.done:
	case <-time.After(100 * time.Microsecond):
	}
}
