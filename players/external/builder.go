// Package external turns another program into a Nim player. That program, the bot, may be
// a source file in Go, Python, Java or JavaScript. It may also be any command that speaks
// the line protocol which docs/bots.md describes.
//
// A [Builder] compiles a [Source] into a [Program]. [Program.New] then returns a [Player],
// which runs the bot in a process of its own:
//
//	builder, err := external.NewBuilder(ctx, external.Options{})
//	if err != nil {
//		return err
//	}
//	defer builder.Close()
//
//	program, err := builder.Build(ctx, external.Source{Path: "bot.py"})
//	if err != nil {
//		return err
//	}
//	bot := program.New()
//	defer bot.Close()
//
// A bot that crashes, hangs or answers nonsense forfeits its game, and your program continues.
// To keep a bot away from your files and the network, set [Options].Sandbox.
//
// # How a source file is run
//
// A source file needs no protocol code. For each language, this package has a small program, its
// adapter, which loads the file and speaks the protocol for it. The adapter calls the file's
// standard move, which is a function that gets the piles and returns them after its move.
// For a file that has no such function, see the fields Call, Adapter and Game of [Options].
//
// # Examining a submission
//
// Playing a bot needs none of the following, which serve a program that grades students' work.
// [Builder.HasMove] tells which file is the bot, [Builder.Compile] checks the other files, and
// [Builder.Run] runs a command on them. [Program.FindUse] looks for code that a course forbids.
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
	options   Options
	host      *build.Host
	adapter   []byte // the contents of Options.Adapter
	inHasMove bool   // whether this is the copy that HasMove uses
}

// NewBuilder returns a Builder, which the caller must close. If the options ask for a sandbox and
// none works, the error matches [ErrNoSandbox].
func NewBuilder(ctx context.Context, options Options) (*Builder, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}

	options.StartTime = cmp.Or(options.StartTime, defaultStartTime)
	host := &build.Host{
		Memory:   max(cmp.Or(options.Memory, defaultMemory), 0),
		Include:  slices.Clone(options.Include),
		Private:  options.Private || options.Sandbox,
		Encoding: options.Encoding,
	}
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
			_ = host.Cache.Close() // the first error is the one to report
		}
		return nil, err
	}
	return b, nil
}

// setUpHost opens the cache, and prepares the confinement that the options ask for.
func (b *Builder) setUpHost(ctx context.Context) (err error) {
	options, host := b.options, b.host
	if options.Unprivileged && !options.Sandbox && os.Geteuid() == 0 {
		if err := host.RunAsNobody(); err != nil {
			return machineFault(err)
		}
		return nil
	}

	host.Cache, err = build.OpenCache(options.CacheDir)
	if err != nil {
		return machineFault(&OptionError{Option: "CacheDir", err: fmt.Errorf("cannot write the build cache: %w", err)})
	}
	if !options.Sandbox {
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

// Digest returns a hash of what all the Builder's bots share: the included files, the adapter, and
// the way in which they are called. A record of games stores it, to notice when these change.
func (b *Builder) Digest() (string, error) {
	shared := build.Files{}
	job := &build.Job{Host: b.host}
	codeExtensions := append(extensions(), ".class", ".jar", ".h", ".hpp", ".c", ".cpp", ".rb", ".rs")
	err := job.WalkIncluded(codeExtensions, func(_, relative string, data []byte) {
		shared[relative] = append(shared[relative], data...)
	})

	options := b.options
	digest := shared.Digest(string(b.adapter), options.Call, string(options.form()),
		options.Build, options.Run, fmt.Sprint(options.Fresh))
	return digest, err
}

// Close ends every process that is still running.
func (b *Builder) Close() error { return b.host.Close() }

// Build compiles a bot, or finds it in the cache, and starts it once to learn its name. It never
// writes in the bot's folder.
//
// If the bot is at fault, the error is a [*BuildError]. If this machine is at fault, the error
// matches [ErrNoToolchain] or [players.ErrMachine].
func (b *Builder) Build(ctx context.Context, source Source) (*Program, error) {
	bot, err := b.newBot(source)
	if err != nil {
		return nil, err
	}
	program, err := bot.build(ctx)
	return program, bot.blame(ctx, err)
}

// HasMove loads a source in a private copy, and reports whether it has a move that can be found
// without guessing. If the source does not compile or start, HasMove cannot tell, and returns the
// error that [Builder.Build] would.
func (b *Builder) HasMove(ctx context.Context, source Source) (bool, error) {
	strict := *b
	strict.options.Game = nil
	strict.options.Private = true
	strict.inHasMove = true

	_, err := strict.Build(ctx, source)
	if errors.Is(err, ErrNoBot) {
		return false, nil
	}
	return err == nil, err
}
