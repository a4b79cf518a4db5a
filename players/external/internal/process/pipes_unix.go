//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"sync"
	"syscall"
)

// A stderr copies a program's standard error to a writer, both in the background and when flush is
// called. Reading and writing happen under one lock, so no output is left in transit after flush.
type stderr struct {
	pipe  *os.File
	raw   syscall.RawConn
	to    io.Writer
	drain func(fd uintptr) // drainPipe, stored to avoid an allocation before every move

	mu  sync.Mutex
	buf [16 << 10]byte
}

func copyStderr(pipe *os.File, to io.Writer) *stderr {
	s := &stderr{pipe: pipe, to: to}
	s.raw, _ = pipe.SyscallConn() // fails only for a nil file
	s.drain = s.drainPipe
	go func() {
		for open := true; open; {
			// Returning after each read lets Close through while a program floods the pipe.
			err := s.raw.Read(func(fd uintptr) bool {
				n, err := s.read(fd)
				open = n > 0 || err != nil
				return !errors.Is(err, syscall.EAGAIN)
			})
			if err != nil {
				return
			}
		}
	}()
	return s
}

func (s *stderr) read(fd uintptr) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n, err := syscall.Read(int(fd), s.buf[:])
	if n > 0 {
		_, _ = s.to.Write(s.buf[:n]) // the pipe must be emptied even if the writer fails
	}
	return n, err
}

func (s *stderr) flush() { _ = s.raw.Control(s.drain) } // a closed pipe has nothing to flush

func (s *stderr) drainPipe(fd uintptr) {
	for range 8 { // enough to empty a full pipe, but not to follow an endless flood
		n, _ := s.read(fd)
		if n <= 0 {
			return
		}
	}
}
