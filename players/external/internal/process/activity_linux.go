package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Activity returns what a program that has a Terminal is doing now. It asks the
// kernel which system call each thread is in, so it works for any language.
func (p *Process) Activity() Activity {
	p.usage.mu.Lock()
	defer p.usage.mu.Unlock()

	var known, running, awaitsEvents bool
	for _, m := range p.members() {
		for _, thread := range m.threads() {
			call, ok := m.currentCall(thread.PID)
			if !ok {
				// A container may hide the call, and still tell whether the thread is running.
				stat, _ := thread.Stat()
				running = running || stat.State == "R"
				continue
			}
			if call.reads(p.spec.Terminal) {
				return Reading
			}

			known = true
			running = running || call.running

			// Only the main thread counts, because a runtime's other threads always wait for events.
			isMainThread := thread.PID == m.PID
			if isMainThread && call.awaitsEvents(p.spec.Terminal) {
				awaitsEvents = true
			}
		}
	}

	switch {
	case running:
		return Busy
	case !known:
		return Unknown
	case awaitsEvents:
		return Reading
	}
	return Paused
}

// A systemCall is the call to the kernel in which a thread is blocked.
type systemCall struct {
	caller  member
	running bool // whether the thread is not blocked at all
	number  int
	args    [5]uint64
}

// currentCall reads a thread's file "syscall" in /proc. Package procfs has no reader for it.
func (m member) currentCall(thread int) (call systemCall, ok bool) {
	data, err := os.ReadFile(m.path("task", strconv.Itoa(thread), "syscall"))
	if err != nil {
		return call, false
	}

	call.caller = m
	a := &call.args
	_, err = fmt.Fscan(strings.NewReader(string(data)), &call.number, &a[0], &a[1], &a[2], &a[3], &a[4])
	call.running = err != nil // the file then says "running", or has no arguments
	return call, true
}

// file takes the call's first argument as a file descriptor, and returns its link in /proc.
func (c systemCall) file() string { return c.caller.path("fd", fmt.Sprint(c.args[0])) }

// reads reports whether the call is a read from the terminal.
func (c systemCall) reads(t *Terminal) bool {
	isRead := c.number == unix.SYS_READ || c.number == unix.SYS_READV
	return !c.running && isRead && t.isAt(c.file())
}

// awaitsEvents reports whether the thread is an idle event loop, such as Node's, that has no timer
// set and may be waiting for the terminal.
func (c systemCall) awaitsEvents(t *Terminal) bool {
	switch {
	case c.running:
		return false
	case c.number == unix.SYS_PPOLL:
		return c.args[2] == 0
	case c.number == unix.SYS_PSELECT6:
		return c.args[4] == 0
	}

	// The numbers of epoll's calls differ between processors, so we recognise the call by its
	// arguments.
	target, _ := os.Readlink(c.file())
	return target == "anon_inode:[eventpoll]" && int32(c.args[3]) == -1 && c.watches(t)
}

// watches reports whether the terminal is among the files of a call to epoll. If it is not, the
// program waits for something else, such as a compiler that it has started.
func (c systemCall) watches(t *Terminal) bool {
	info, _ := os.ReadFile(c.caller.path("fdinfo", fmt.Sprint(c.args[0]))) // A process that has ended watches nothing.

	for line := range strings.Lines(string(info)) {
		var fd string
		if _, err := fmt.Sscanf(line, "tfd: %s", &fd); err == nil && t.isAt(c.caller.path("fd", fd)) {
			return true
		}
	}
	return false
}
