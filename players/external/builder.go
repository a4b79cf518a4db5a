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

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// A Builder builds bots and owns their processes. It is safe for concurrent use.
type Builder struct {
	options  Options
	host     *build.Host
	adapter  []byte // the contents of Options.Adapter
	onlyAsks bool   // it is the copy that HasMove uses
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

	if err := b.setUpHost(ctx); err != nil {
		if host.Cache != nil {
			_ = host.Cache.Close() // the first error says more
		}
		return nil, err
	}
	return b, nil
}

// setUpHost opens the cache, and prepares the confinement that the options ask for.
func (b *Builder) setUpHost(ctx context.Context) (err error) {
	o, host := b.options, b.host
	if o.Unprivileged && !o.Sandbox && os.Geteuid() == 0 {
		if err := host.RunAsNobody(); err != nil {
			return machineFault(err)
		}
		return nil
	}

	host.Cache, err = build.OpenCache(o.CacheDir)
	if err != nil {
		return machineFault(&OptionError{Option: "CacheDir", Err: fmt.Errorf("cannot write the build cache: %w", err)})
	}
	if !o.Sandbox {
		return nil
	}

	etc, err := host.Cache.NewFolder(sandbox.MadeUpEtc())
	if err != nil {
		return machineFault(err)
	}
	host.Sandbox, err = sandbox.Find(ctx, etc)
	switch {
	case errors.Is(err, process.ErrShortage):
		return machineFault(err)
	case err != nil:
		return cmp.Or(ctx.Err(), fmt.Errorf("%w: %w", ErrNoSandbox, err))
	}
	return nil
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

// HasMove loads a source in a private copy, and reports whether it has a move that needs no guess.
// Its errors are those of [Builder.Build]: of a source that does not compile or start, nothing is known.
func (b *Builder) HasMove(ctx context.Context, source Source) (bool, error) {
	strict := *b
	strict.options.Game = nil
	strict.options.Private = true
	strict.onlyAsks = true

	_, err := strict.Build(ctx, source)
	if errors.Is(err, ErrNoBot) {
		return false, nil
	}
	return err == nil, err
}
