// Package external makes a player of another program: a source file in Go,
// Python, Java or JavaScript, or any command that speaks the line protocol.
//
// A [Builder] turns a [Source] into a [Program], whose New method is the
// constructor to give to a match or to the judge. Whatever the program then
// does costs it a forfeit at most.
package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

const (
	defaultMemory    = 1 << 30
	defaultStartTime = 30 * time.Second
)

var (
	// ErrNoSandbox means that confinement was asked for and is not to be had.
	ErrNoSandbox = errors.New("the sandbox is not available")
	// ErrNoToolchain means that a language's compiler or interpreter is missing.
	ErrNoToolchain = errors.New("missing toolchain")
)

// Options apply to all the programs of a Builder. Each zero field has a default.
type Options struct {
	Include   []string      // folders of a course's own files, such as its NimPlayer.java
	Memory    int64         // bytes for each process; default 1 GiB; negative for no limit
	StartTime time.Duration // for the trial start in Build; default 30s
	Sandbox   bool          // build and run under bubblewrap
	CacheDir  string        // default: nimarena in the user's cache folder
}

// A Source names a bot by either Path or Command.
type Source struct {
	Path    string   // a .go, .py, .java or .js file, or an executable that speaks the protocol
	Command []string // a program that speaks the protocol, and its arguments

	// Folder, if set, is all the bot's own. Otherwise a sandbox shows only its
	// file and the neighbouring sources that it imports.
	Folder string
	// Others are the files and folders of other bots. They are never compiled
	// with this one, and a sandbox hides them.
	Others []string
	// Log, if set, gets the first 10 MB that the bot prints, made safe to show.
	Log io.Writer
}

// A BuildError says that a bot could not be built or started. Its texts are safe to print.
type BuildError struct {
	Bot    string // its path or command
	Reason string
	Output string // the compiler's or the bot's own words
}

func (e *BuildError) Error() string {
	if e.Output == "" {
		return e.Bot + " " + e.Reason
	}
	return e.Bot + " " + e.Reason + ":\n" + plain.Indent(e.Output, "  ")
}

// A Builder builds bots and owns their processes. It is safe for concurrent use.
type Builder struct {
	options   Options
	sandbox   *sandbox.Sandbox // nil for none
	temporary bool             // the cache is ours to remove

	memos sync.Map
	mu    sync.Mutex
	alive map[*process.Process]bool // nil once closed
}

// NewBuilder returns a Builder, which the caller must close. If a sandbox is
// asked for and does not work, the error matches [ErrNoSandbox].
func NewBuilder(ctx context.Context, options Options) (*Builder, error) {
	options.Memory, options.StartTime = cmp.Or(options.Memory, defaultMemory), cmp.Or(options.StartTime, defaultStartTime)
	options.Include = slices.Clone(options.Include)
	for i, dir := range options.Include {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("cannot include %s: it is not a folder", dir)
		}
		options.Include[i] = resolve(dir)
	}
	b := &Builder{options: options, alive: map[*process.Process]bool{}}
	if options.Sandbox {
		var err error
		if b.sandbox, err = sandbox.Find(ctx); err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %w", ErrNoSandbox, err))
		}
	}
	if err := b.openCache(); err != nil {
		return nil, err
	}
	return b, nil
}

// Close ends every process that is still running.
func (b *Builder) Close() error {
	b.mu.Lock()
	alive := b.alive
	b.alive = nil
	b.mu.Unlock()
	var wg sync.WaitGroup
	for p := range alive {
		wg.Go(p.Kill)
	}
	wg.Wait()
	if b.temporary {
		return os.RemoveAll(b.options.CacheDir)
	}
	return nil
}

// Build compiles a bot, or finds it in the cache, and starts it once to learn
// its name. It never writes in the bot's folder. The error is a [*BuildError]
// if the bot is at fault, and matches [ErrNoToolchain] if this machine is.
func (b *Builder) Build(ctx context.Context, source Source) (*Program, error) {
	if (source.Path == "") == (len(source.Command) == 0) {
		return nil, errors.New("a bot needs a path or a command, and not both")
	}
	j := &job{Builder: b, Source: source, shown: source.Path + strings.Join(source.Command, " ")}
	j.Others = nil
	if source.Path != "" {
		if info, err := os.Stat(source.Path); err != nil {
			return nil, err
		} else if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a file", source.Path)
		}
		j.Path = resolve(source.Path)
	}
	if source.Folder != "" {
		j.Folder = resolve(source.Folder)
	}
	for _, other := range source.Others {
		if other = resolve(other); other != j.Path && other != j.Folder {
			j.Others = append(j.Others, other)
		}
	}

	build := j.command
	if l, ok := languageOf(source.Path); ok {
		build = func(ctx context.Context) (*Program, error) { return l.build(j, ctx) }
	}
	p, err := build(ctx)
	if err == nil {
		err = p.try(ctx, j)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return p, nil
}

// A job is the building of one bot. Its paths are absolute, with links resolved.
type job struct {
	*Builder
	Source
	shown string // the bot as the user wrote it
}

func (j *job) fail(reason, output string) error {
	return &BuildError{Bot: plain.Line(j.shown, 500), Reason: plain.Text(reason), Output: strings.TrimRight(plain.Text(output), "\n")}
}

// foreign reports whether path belongs to another bot.
func (j *job) foreign(path string) bool {
	return slices.ContainsFunc(j.Others, func(other string) bool { return sandbox.Inside(path, other) && !sandbox.Inside(j.Path, other) })
}

// resolve does its best: a path that it cannot resolve fails later, where it is used.
func resolve(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
