//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// stderr copies a pipe in the background, and on demand. Reading and passing
// on happen under one lock, so after flush nothing is still on its way.
type stderr struct {
	pipe *os.File
	raw  syscall.RawConn
	to   io.Writer

	mu  sync.Mutex
	buf [16 << 10]byte
}

func copyStderr(pipe *os.File, to io.Writer) *stderr {
	s := &stderr{pipe: pipe, to: to}
	s.raw, _ = pipe.SyscallConn() // fails only for a nil file
	go func() {
		for open := true; open; {
			// Returning after each read lets Close through while a program floods the pipe.
			if s.raw.Read(func(fd uintptr) bool {
				n, err := s.read(fd)
				open = n > 0 || err != nil
				return !errors.Is(err, syscall.EAGAIN)
			}) != nil {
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

func (s *stderr) flush() {
	_ = s.raw.Control(func(fd uintptr) { // a closed pipe has nothing to flush
		for range 8 { // more than a pipe holds, but not a whole flood
			if n, _ := s.read(fd); n <= 0 {
				return
			}
		}
	})
}

// awaiter returns a function that waits a moment in the kernel for a pipe to
// have data. Most answers come within it, and so without a round through Go's
// scheduler, which would spin on the core that the program needs.
func awaiter(pipe *os.File) func() {
	raw, _ := pipe.SyscallConn() // fails only for a nil file
	poll := func(fd uintptr) { _, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 2) }
	return func() { _ = raw.Control(poll) } // the read that follows reports any trouble
}
