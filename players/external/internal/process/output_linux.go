package process

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// An output is read by blocking in the kernel. Going through Go's poller would
// cost as much as all the rest of a round trip.
type output struct {
	pipe        *os.File
	reading     atomic.Bool
	interrupted atomic.Bool
}

func newOutput(pipe *os.File) *output {
	pipe.Fd() // which makes it block
	return &output{pipe: pipe}
}

func (o *output) read(buf []byte) (n int, err error) {
	o.reading.Store(true)
	if !o.interrupted.Load() {
		n, err = o.pipe.Read(buf)
	}
	o.reading.Store(false)
	if o.interrupted.Load() {
		return 0, io.EOF
	}
	return n, err
}

// interrupt ends every read, even if a stray child still holds the pipe open.
// It wakes the reader by opening the pipe for writing itself.
func (o *output) interrupt() {
	o.interrupted.Store(true)
	for try := 0; try < 100 && o.reading.Load(); try++ {
		o.control(func(fd int) {
			writer, err := syscall.Open(fmt.Sprint("/proc/self/fd/", fd), unix.O_WRONLY|unix.O_NONBLOCK|unix.O_CLOEXEC,
				0)
			if err == nil {
				_, _ = syscall.Write(writer, []byte{'\n'}) // if the pipe is full, the reader is awake
				_ = syscall.Close(writer)
			}
		})
		time.Sleep(time.Duration(try) * time.Millisecond / 10)
	}
}

// unread reports whether the program has written something that we have not read.
func (o *output) unread() bool {
	pending := 0
	o.control(func(fd int) { pending, _ = unix.IoctlGetInt(fd, unix.TIOCINQ) })
	return pending > 0
}

// control calls f unless the pipe is closed.
func (o *output) control(f func(fd int)) {
	raw, err := o.pipe.SyscallConn()
	if err == nil {
		_ = raw.Control(func(fd uintptr) { f(int(fd)) })
	}
}
