package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// newPipe returns a pipe that is not registered with Go's poller. The poller would wake a thread
// for each line, which would double the time of a move's round trip.
func newPipe() (r, w *os.File, err error) {
	var ends [2]int
	if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC); err != nil {
		return nil, nil, os.NewSyscallError("pipe2", err)
	}
	return os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe"), nil
}

// An input is the pipe to a program. A write to it can be interrupted, so a program that does not
// read cannot block us for ever.
type input struct {
	pipe        *os.File
	interrupted atomic.Bool
}

func newInput(pipe *os.File) *input {
	_ = syscall.SetNonblock(int(pipe.Fd()), true) // it fails only for a closed file
	return &input{pipe: pipe}
}

func (in *input) write(data []byte) (written int, err error) {
	for {
		n, err := in.pipe.Write(data[written:])
		written += n
		if err == nil || !errors.Is(err, syscall.EAGAIN) || in.interrupted.Load() {
			return written, err
		}
		control(in.pipe, func(fd int) { _, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}, 20) })
	}
}

func (in *input) interrupt() { in.interrupted.Store(true) }

// An output is the pipe from a program. A read from it blocks in the kernel.
type output struct {
	pipe        *os.File
	reading     atomic.Bool
	interrupted atomic.Bool
}

func (o *output) read(buf []byte) (n int, err error) {
	o.reading.Store(true)
	if !o.interrupted.Load() {
		o.awaitBriefly()
		n, err = o.pipe.Read(buf)
	}

	o.reading.Store(false)
	if o.interrupted.Load() {
		return 0, io.EOF
	}
	return n, err
}

// awaitBriefly polls for a moment, in case the answer comes at once. Waking an idle core would take
// longer than such a move. The loop yields the processor to any other work.
func (o *output) awaitBriefly() {
	const longest = 40 * time.Microsecond
	for began := time.Now(); time.Since(began) < longest; {
		_, _, _ = syscall.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0)
		if hasUnread(o.pipe) {
			return
		}
	}
}

// interrupt ends every read, even if a stray child still holds the pipe open.
// It wakes the reader by opening the pipe for writing itself.
func (o *output) interrupt() {
	o.interrupted.Store(true)
	for try := 0; try < 100 && o.reading.Load(); try++ {
		control(o.pipe, func(fd int) {
			path := fmt.Sprint("/proc/self/fd/", fd)
			writer, err := syscall.Open(path, unix.O_WRONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
			if err == nil {
				_, _ = syscall.Write(writer, []byte{'\n'}) // if the pipe is full, the reader is awake
				_ = syscall.Close(writer)
			}
		})
		time.Sleep(time.Duration(try) * time.Millisecond / 10)
	}
}

// hasUnread reports whether something is waiting in a pipe.
func hasUnread(pipe *os.File) bool {
	pending := 0
	control(pipe, func(fd int) { pending, _ = unix.IoctlGetInt(fd, unix.TIOCINQ) })
	return pending > 0
}

// control calls f with the pipe's descriptor, unless the pipe is closed.
func control(pipe *os.File, f func(fd int)) {
	raw, err := pipe.SyscallConn()
	if err == nil {
		_ = raw.Control(func(fd uintptr) { f(int(fd)) })
	}
}
