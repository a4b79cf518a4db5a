//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"sync"
	"syscall"
)

// stderr copies a pipe in the background, and on demand. Reading and passing
// on happen under one lock, so after flush nothing is still on its way.
type stderr struct {
	pipe  *os.File
	raw   syscall.RawConn
	to    io.Writer
	drain func(fd uintptr) // drainPipe, bound once since flush comes before every move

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
		_, _ = s.to.Write(s.buf[:n]) // the pipe must drain, whoever listens
	}
	return n, err
}

func (s *stderr) flush() { _ = s.raw.Control(s.drain) } // a closed pipe has nothing to flush

func (s *stderr) drainPipe(fd uintptr) {
	for range 8 { // more than a pipe holds, but not a whole flood
		n, _ := s.read(fd)
		if n <= 0 {
			return
		}
	}
}
