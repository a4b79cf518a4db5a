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
	"os"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

var (
	// ErrNoSandbox means that confinement was asked for and is not to be had.
	ErrNoSandbox = errors.New("the sandbox is not available")
	// ErrNoToolchain means that a language's compiler or interpreter is missing, broken or too old.
	ErrNoToolchain = build.ErrNoToolchain
	// ErrNoBot matches the [*BuildError] of a source that loads, but has no move to call.
	ErrNoBot = errors.New("no bot found")
	// ErrUnclearMove matches that of a source which may well have a move, if it is told which. See [Options].Game.
	ErrUnclearMove = errors.New("the move is not clear")
)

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
	paragraphs := strings.Split(e.Output, "\n\n")
	for i, text := range paragraphs {
		paragraphs[i] = prose.Indent(text, "  ")
	}
	return e.Bot + " " + e.Reason + ":\n" + strings.Join(paragraphs, "\n\n")
}

// Is matches [ErrNoBot] and [ErrUnclearMove].
func (e *BuildError) Is(target error) bool {
	return target == ErrNoBot && e.Reason == build.NoMove || target == ErrUnclearMove && e.Reason == build.UnclearMove
}

// A Builder builds bots and owns their processes. It is safe for concurrent use.
type Builder struct {
	options Options
	host    *build.Host
	adapter []byte // the contents of Options.Adapter
}

// NewBuilder returns a Builder, which the caller must close. If a sandbox is
// asked for and does not work, the error matches [ErrNoSandbox].
func NewBuilder(ctx context.Context, options Options) (*Builder, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	options.StartTime = cmp.Or(options.StartTime, defaultStartTime)
	host := &build.Host{Memory: max(cmp.Or(options.Memory, defaultMemory), 0), Include: slices.Clone(options.Include)}
	host.Encoding = options.Encoding
	for i, dir := range host.Include {
		info, err := os.Stat(dir)
		if err != nil || !info.IsDir() {
			return nil, fmt.Errorf("cannot include %s: it is not a folder", dir)
		}
		host.Include[i] = disk.Resolve(dir)
	}
	b := &Builder{options: options, host: host}
	var err error
	if options.Adapter != "" {
		b.adapter, err = build.ReadFile(options.Adapter)
		if err != nil {
			return nil, fmt.Errorf("cannot read the adapter: %w", err)
		}
	}
	if options.Sandbox {
		host.Sandbox, err = sandbox.Find(ctx)
		if errors.Is(err, process.ErrShortage) {
			return nil, machineFault(err)
		}
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %w", ErrNoSandbox, err))
		}
	}
	host.Cache, err = build.OpenCache(options.CacheDir)
	if err != nil {
		return nil, machineFault(err)
	}
	return b, nil
}

// Digest returns a hash of what all its bots share: the included files, the
// adapter, and how they are called. A record can so notice a change.
func (b *Builder) Digest() (string, error) {
	shared := build.Files{}
	j := &build.Job{Host: b.host}
	code := append(extensions(), ".class", ".jar", ".h", ".hpp", ".c", ".cpp", ".rb", ".rs")
	err := j.Included(code, func(_, relative string, data []byte) {
		shared[relative] = append(shared[relative], data...)
	})
	o := b.options
	return shared.Digest(string(b.adapter), o.Call, string(o.form()), o.Build, o.Run, fmt.Sprint(o.Fresh)), err
}

// Close ends every process that is still running.
func (b *Builder) Close() error { return b.host.Close() }

// Build compiles a bot, or finds it in the cache, and starts it once to learn
// its name. It never writes in the bot's folder. The error is a [*BuildError]
// if the bot is at fault. If this machine is, it matches [ErrNoToolchain] or
// [players.ErrMachine].
func (b *Builder) Build(ctx context.Context, source Source) (*Program, error) {
	bot, err := b.newBot(source)
	if err != nil {
		return nil, err
	}
	program, err := bot.build(ctx)
	return program, bot.blame(ctx, err)
}

// blame makes an error either the bot's or the machine's.
func (t *bot) blame(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	var failure *build.Failure
	if errors.As(err, &failure) {
		err = t.checkMachine(ctx)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return machineFault(err)
	}
	return &BuildError{Bot: prose.SafeLine(t.source.written(), 500), Reason: failure.Reason, Output: failure.Output}
}
