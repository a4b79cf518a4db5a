package external

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

const (
	buildTime      = 5 * time.Minute
	compilerOutput = 8 << 10
)

// A launch is how to run a bot or a compiler, confined or not.
type launch struct {
	argv    []string
	env     []string // on top of the user's, or of the sandbox's clean one
	view    sandbox.View
	adapter bool // it expects the protocol on process.Channel
	memory  int64
}

func (b *Builder) start(l launch, stderr io.Writer) (*process.Process, error) {
	spec := process.Spec{Argv: l.argv, Dir: l.view.Dir, Env: append(os.Environ(), l.env...), Memory: l.memory, Private: l.adapter, Stderr: stderr}
	if b.sandbox != nil {
		if !l.adapter {
			// Bubblewrap holds on to its standard output, which would hide that the program closed it.
			spec.Argv = append([]string{"/bin/sh", "-c", `exec "$@" <&3 >&4 3<&- 4>&-`, "sh"}, spec.Argv...)
		}
		spec.Argv, spec.Dir, spec.Env, spec.Private = b.sandbox.Wrap(l.view, spec.Argv), "/", append(sandbox.Env(), l.env...), true
	}
	p, err := process.Start(spec)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.alive == nil {
		p.Kill()
		return nil, errors.New("its Builder is closed")
	}
	b.alive[p] = true
	return p, nil
}

func (b *Builder) kill(p *process.Process) {
	p.Kill()
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.alive, p)
}

// compile runs a compiler and returns its standard output. If it fails, the
// error is a BuildError with its words, after tidy.
func (j *job) compile(ctx context.Context, l launch, tidy func(string) string) (string, error) {
	limited, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	var words head
	p, err := j.start(l, &words)
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(limited, p.Kill)()
	var out strings.Builder
	_, _ = io.Copy(&out, p) // a failure shows in the exit status
	state := p.Exited(buildTime)
	j.kill(p)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case limited.Err() != nil || state == nil:
		return "", j.fail("does not compile within "+buildTime.String(), "")
	case !state.Success():
		return "", j.fail("does not compile", tidy(words.String()+out.String()))
	}
	return out.String(), nil
}

// program returns the Program that l runs, with the bot's limits and view.
func (j *job) program(l launch, sources files) *Program {
	l.memory, l.view.Hidden = max(j.options.Memory, 0), j.Others
	l.view.Readable = slices.Concat(l.view.Readable, j.options.Include)
	if j.Folder != "" {
		l.view.Readable = append(l.view.Readable, j.Folder)
	}
	return &Program{builder: j.Builder, launch: l, digest: identity(sources), log: &log{to: j.Log}}
}
