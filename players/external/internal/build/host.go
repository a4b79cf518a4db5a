package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

const (
	buildTime         = 5 * time.Minute
	maxCompilerOutput = 8 << 10
)

// A Host starts the processes that build and run bots, and holds what they all share. It is safe
// for concurrent use.
type Host struct {
	Cache    *Cache
	Sandbox  *sandbox.Sandbox // nil for none
	User     *process.User    // the user that programs run as; nil for the current user
	Include  []string         // the course's folders
	Private  bool             // whether every bot runs in a copy of its files
	Memory   int64            // the limit for each bot, in bytes; 0 for none
	Encoding string           // the encoding of sources that are not Unicode; may be empty
	Memo     Memo

	mu     sync.Mutex
	alive  map[*process.Process]bool
	closed bool
}

// IncludePath returns the course's folders as a search path.
func (h *Host) IncludePath() string { return strings.Join(h.Include, string(filepath.ListSeparator)) }

// IsConfined reports whether programs run in a sandbox, or as another user.
func (h *Host) IsConfined() bool { return h.Sandbox != nil || h.User != nil }

// Start starts a program, which the caller must end with Kill. An error is the machine's fault.
func (h *Host) Start(launch Launch, stderr io.Writer) (*process.Process, error) {
	if h.User != nil {
		if err := h.handOver(launch.View); err != nil {
			return nil, err
		}
	}

	start := process.Start
	if h.Sandbox != nil {
		start = startConfined
	}

	p, err := start(h.specFor(launch, stderr))
	if err != nil {
		return nil, err
	}
	if err := h.track(p); err != nil {
		return nil, err
	}
	return p, nil
}

// specFor returns the command and the environment of a program, confined as the Host requires.
func (h *Host) specFor(launch Launch, stderr io.Writer) process.Spec {
	env := os.Environ()
	if h.IsConfined() {
		env = sandbox.Env()
	}

	argv := launch.Argv
	if h.Sandbox != nil {
		switch {
		case launch.Terminal != nil:
			// A sandbox gets the terminal on descriptor 5.
			argv = redirected(argv, "<&5 >&5 2>&5 3<&- 4>&- 5>&-")
		case !launch.IsAdapter:
			// Bubblewrap holds on to its standard output, which would hide that the program closed it.
			argv = redirected(argv, "<&3 >&4 3<&- 4>&-")
		}
		argv = h.Sandbox.Wrap(launch.View, argv)
	}

	return process.Spec{
		Argv:     argv,
		Dir:      launch.View.Dir,
		Env:      append(env, launch.Env...),
		Memory:   launch.Memory,
		Private:  launch.IsAdapter,
		Stderr:   stderr,
		Terminal: launch.Terminal,
		User:     h.User,
	}
}

// track remembers a process, so that Close can end it. If the Host is closed already, track ends
// the process at once.
func (h *Host) track(p *process.Process) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		p.Kill()
		return errors.New("the Builder is closed")
	}

	if h.alive == nil {
		h.alive = map[*process.Process]bool{}
	}
	h.alive[p] = true
	return nil
}

// redirected returns a command that runs argv after a shell's redirections.
func redirected(argv []string, redirections string) []string {
	return append([]string{"/bin/sh", "-c", `exec "$@" ` + redirections, "sh"}, argv...)
}

// startConfined starts a sandbox, and waits for the byte that it writes once it is set up. A
// failure before that byte is the sandbox's. A later one may be the bot's, whatever it prints.
func startConfined(spec process.Spec) (*process.Process, error) {
	stderr := head{limit: maxCompilerOutput}
	spec.Stderr = io.MultiWriter(spec.Stderr, &stderr)
	spec.Dir = "/"
	spec.Private = true
	spec.Confined = true

	p, err := process.Start(spec)
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(questionTime, p.Kill).Stop()

	if _, err := p.Read(make([]byte, 1)); err != nil {
		p.Kill()
		return nil, errors.New("the sandbox does not start: " + stderr.String())
	}
	return p, nil
}

// Kill ends a process and all that it started.
func (h *Host) Kill(p *process.Process) {
	p.Kill()
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.alive, p)
}

// Close ends every process that is still running, and removes the private copies.
func (h *Host) Close() error {
	h.mu.Lock()
	alive := h.alive
	h.alive = nil
	h.closed = true
	h.mu.Unlock()

	var wg sync.WaitGroup
	for p := range alive {
		wg.Go(p.Kill)
	}
	wg.Wait()
	return h.Cache.Close()
}

// Compile runs a compiler and returns its standard output. If the compiler fails, the error is a
// Failure with the compiler's messages.
func (h *Host) Compile(ctx context.Context, launch Launch) (string, error) {
	limited, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()

	stderr := head{limit: maxCompilerOutput}
	p, err := h.Start(launch, &stderr)
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(limited, p.Kill)()

	out := head{limit: 4 << 20}
	_, _ = io.Copy(&out, p) // a failure shows in the exit status
	state := p.Exited(buildTime)
	h.Kill(p)

	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case limited.Err() != nil || state == nil:
		return "", Fail("does not compile within "+buildTime.String(), "")
	case state.Success():
		return out.String(), nil
	case launch.Fault(stderr.String()) != nil:
		return "", launch.Fault(stderr.String())
	case stderr.String() == "": // some compilers complain on standard output
		return "", Fail("does not compile", fmt.Sprintf("%.*s", maxCompilerOutput, out.String()))
	}
	return "", Fail("does not compile", stderr.String())
}

// A head is a writer that keeps the first limit bytes, and discards the rest.
type head struct {
	limit int

	mu   sync.Mutex
	data []byte
}

func (h *head) Write(p []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.data = append(h.data, p[:min(len(p), h.limit-len(h.data))]...)
	return len(p), nil
}

func (h *head) String() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return string(h.data)
}
