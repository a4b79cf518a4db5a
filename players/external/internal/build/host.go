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
	buildTime      = 5 * time.Minute
	compilerOutput = 8 << 10
)

// A Host is the machine's side of building and running bots. It owns their
// processes, and is safe for concurrent use.
type Host struct {
	Cache    *Cache
	Sandbox  *sandbox.Sandbox // nil for none
	User     *process.User    // whom the programs run as; nil for ourselves
	Include  []string         // the course's folders
	Memory   int64            // for each bot; 0 is no limit
	Encoding string           // of sources that are not Unicode; may be empty
	Memo     Memo

	mu     sync.Mutex
	alive  map[*process.Process]bool
	closed bool
}

// IncludePath returns the course's folders as a search path.
func (h *Host) IncludePath() string { return strings.Join(h.Include, string(filepath.ListSeparator)) }

// Start runs a program, which the caller must end with Kill. An error is the machine's.
func (h *Host) Start(l Launch, stderr io.Writer) (*process.Process, error) {
	spec := process.Spec{
		Argv: l.Argv, Dir: l.View.Dir, Env: append(os.Environ(), l.Env...),
		Memory: l.Memory, Private: l.Adapter, Stderr: stderr, Terminal: l.Terminal,
	}
	if h.User != nil {
		if err := h.handOver(l.View); err != nil {
			return nil, err
		}
		spec.User = h.User
		spec.Env = append(sandbox.Env(), l.Env...)
	}

	start := process.Start
	if h.Sandbox != nil {
		switch {
		case l.Terminal != nil:
			spec.Argv = redirected(spec.Argv, "<&5 >&5 2>&5 3<&- 4>&- 5>&-")
		case !l.Adapter:
			// Bubblewrap holds on to its standard output, which would hide that the program closed it.
			spec.Argv = redirected(spec.Argv, "<&3 >&4 3<&- 4>&-")
		}
		spec.Argv = h.Sandbox.Wrap(l.View, spec.Argv)
		spec.Env = append(sandbox.Env(), l.Env...)
		start = startConfined
	}
	p, err := start(spec)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		p.Kill()
		return nil, errors.New("the Builder is closed")
	}
	if h.alive == nil {
		h.alive = map[*process.Process]bool{}
	}
	h.alive[p] = true
	return p, nil
}

// redirected returns a command that runs argv after a shell's redirections.
func redirected(argv []string, redirections string) []string {
	return append([]string{"/bin/sh", "-c", `exec "$@" ` + redirections, "sh"}, argv...)
}

// startConfined waits for the sandbox's sign that it is set up. Only before
// that is a failure known to be the sandbox's: a bot can print anything.
func startConfined(spec process.Spec) (*process.Process, error) {
	words := Head{Limit: compilerOutput}
	spec.Stderr = io.MultiWriter(spec.Stderr, &words)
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
		return nil, errors.New("the sandbox does not start: " + words.String())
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

// Compile runs a compiler and returns its standard output. If it fails, the
// error is a Failure with its words.
func (h *Host) Compile(ctx context.Context, l Launch) (string, error) {
	limited, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	words := Head{Limit: compilerOutput}
	p, err := h.Start(l, &words)
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(limited, p.Kill)()
	out := Head{Limit: 4 << 20}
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
	case l.Fault(words.String()) != nil:
		return "", l.Fault(words.String())
	case words.String() == "": // some compilers complain on standard output
		return "", Fail("does not compile", fmt.Sprintf("%.*s", compilerOutput, out.String()))
	}
	return "", Fail("does not compile", words.String())
}

// A Head keeps the start of a program's output.
type Head struct {
	Limit int
	mu    sync.Mutex
	data  []byte
}

func (h *Head) Write(p []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.data = append(h.data, p[:min(len(p), h.Limit-len(h.data))]...)
	return len(p), nil
}

func (h *Head) String() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return string(h.data)
}
