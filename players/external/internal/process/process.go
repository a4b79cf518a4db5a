// Package process runs a program so that neither it nor its descendants outlive their use. It also
// limits the program's memory, and measures how long a busy machine delays it.
package process

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// pipeGrace is how long a reader gets to read what a dead process left in its pipes.
const pipeGrace = 200 * time.Millisecond

// A Spec says what to run.
type Spec struct {
	Argv   []string // Argv[0] is a path
	Dir    string
	Env    []string
	Memory int64 // bytes of data; 0 is no limit
	// Private moves the program's input and output to descriptors 3 and 4, on systems where
	// [Channel] is "fds". Standard input is then empty, and standard output goes to standard error.
	Private bool
	// Confined says that Argv starts a sandbox. The number of processes in it is then limited. If
	// Memory is set, so is their shared memory.
	Confined bool
	Stderr   io.Writer
	// Terminal, if set, takes the place of the program's three standard streams. A
	// sandbox gets it on descriptor 5 instead, and must pass it on to the program.
	Terminal *Terminal
	// User, if set, is the user that the program runs as. Only root can set it.
	User *User
}

// A User is a Unix user and group.
type User struct{ UID, GID int }

// A Process is a running program and all that it has started.
type Process struct {
	spec   Spec
	in     *input
	out    *output
	stderr *stderr
	cmd    *exec.Cmd
	family *family
	exited chan struct{} // closed when the program has ended
	gone   chan struct{} // closed when its descendants have ended too
	close  sync.Once

	// These counters go up when Read or Write is entered, and again when it returns. So each is odd
	// during a call.
	reads, writes atomic.Uint64
	refused       atomic.Bool // whether the last write failed
	usage         usage
}

// Start starts a program. If the machine is short of resources, Start tries again as [Retry] does.
// The caller must call Kill.
func Start(spec Spec) (*Process, error) {
	return Retry(func() (*Process, error) { return start(spec) })
}

// pipeEnds has one end of each of the pipes for standard input, output and error.
type pipeEnds struct{ in, out, err *os.File }

func (e pipeEnds) all() []*os.File { return []*os.File{e.in, e.out, e.err} }

// openPipes returns our ends of a program's pipes, and the program's ends. The caller must close
// them all, even after an error.
func openPipes(user *User) (ours, theirs pipeEnds, err error) {
	if theirs.in, ours.in, err = newPipe(); err != nil {
		return ours, theirs, err
	}
	if ours.out, theirs.out, err = newPipe(); err != nil {
		return ours, theirs, err
	}
	if ours.err, theirs.err, err = os.Pipe(); err != nil {
		return ours, theirs, err
	}

	if user != nil {
		// Java opens a pipe again by its name, so the pipe must belong to the program's user.
		for _, pipe := range theirs.all() {
			if err := pipe.Chown(user.UID, user.GID); err != nil {
				return ours, theirs, err
			}
		}
	}
	return ours, theirs, nil
}

// start makes one attempt to start a program.
func start(spec Spec) (*Process, error) {
	ours, theirs, err := openPipes(spec.User)
	defer closeAll(theirs.all()...)
	if err != nil {
		closeAll(ours.all()...)
		return nil, err
	}

	cmd := command(spec)
	cmd.Dir = spec.Dir
	cmd.Env = append([]string{}, spec.Env...) // a nil Env would pass on our own environment
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs.in, theirs.out, theirs.err
	if spec.Terminal != nil {
		spec.Terminal.attach(cmd, spec.Confined)
	}

	p := &Process{
		spec:   spec,
		in:     newInput(ours.in),
		out:    &output{pipe: ours.out},
		cmd:    cmd,
		exited: make(chan struct{}),
		gone:   make(chan struct{}),
	}

	started := make(chan error)
	go p.supervise(started)
	if err := <-started; err != nil {
		closeAll(ours.all()...)
		return nil, err
	}

	p.stderr = copyStderr(ours.err, spec.Stderr)
	if spec.Confined {
		go p.enforceCaps()
	}
	return p, nil
}

// supervise starts the program, sends the result on started, and cleans up when the program ends.
func (p *Process) supervise(started chan<- error) {
	// Linux ties a parent-death signal to the thread that started the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var err error
	p.family, err = startFamily(p.cmd, p.spec)
	started <- err
	if err != nil {
		return
	}

	_ = p.cmd.Wait() // the outcome is in ProcessState
	close(p.exited)
	p.family.end()
	close(p.gone)

	// A process that we could not kill may still hold the pipes. It must not block a reader.
	time.AfterFunc(pipeGrace, func() {
		p.in.interrupt()
		p.out.interrupt()
	})
}

// Running reports whether the program has not ended yet.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// Exited waits up to wait for the program to end, and returns its state. It returns nil if the
// program is still running.
func (p *Process) Exited(wait time.Duration) *os.ProcessState {
	select {
	case <-p.exited:
		return p.cmd.ProcessState
	case <-time.After(wait):
		return nil
	}
}

// Read reads the program's output.
func (p *Process) Read(buf []byte) (int, error) {
	p.reads.Add(1)
	defer p.reads.Add(1)
	return p.out.read(buf)
}

// Write writes to the program's input.
func (p *Process) Write(data []byte) (int, error) {
	p.writes.Add(1)
	defer p.writes.Add(1)
	n, err := p.in.write(data)
	p.refused.Store(err != nil)
	return n, err
}

// Unread reports whether the program is known not to have read all that was written to it.
func (p *Process) Unread() bool { return p.refused.Load() || hasUnread(p.in.pipe) }

// Signal sends a signal to the program itself, and not to a sandbox around it.
func (p *Process) Signal(signal os.Signal) error {
	if !p.spec.Confined {
		return p.cmd.Process.Signal(signal)
	}
	return p.signalConfined(signal)
}

// CloseInput tells the program that no more is coming.
func (p *Process) CloseInput() { closeAll(p.in.pipe) }

// Flush passes on all that the program has written to standard error so far.
func (p *Process) Flush() { p.stderr.flush() }

// Kill ends the program and its descendants, and any read or write of its
// pipes. It may be called more than once, and from any goroutine.
func (p *Process) Kill() {
	p.close.Do(func() {
		if err := p.cmd.Process.Kill(); err == nil || errors.Is(err, os.ErrProcessDone) {
			<-p.gone
		}
		p.stderr.flush()
		p.in.interrupt()
		p.out.interrupt()
		closeAll(p.in.pipe, p.out.pipe, p.stderr.pipe)
	})
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // nothing that was written to a pipe is lost by this
	}
}
