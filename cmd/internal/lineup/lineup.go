package lineup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/nimarena/nimarena/cmd/internal/outfile"
	"github.com/nimarena/nimarena/cmd/internal/submission"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// A Lineup builds players and owns their processes and logs.
type Lineup struct {
	Options external.Options
	Entry   string // the file to prefer in a folder
	LogDir  string
	StandIn string // the flag, and a space, if that is how the command takes a PLAYER

	builder *external.Builder
	logs    []*logFile
	built   atomic.Int64
}

// Finder returns how bots are found in folders, passing over skip.
func (l *Lineup) Finder(skip ...string) submission.Finder {
	return submission.Finder{
		Entry: l.Entry, Course: l.Options.Include, Skip: skip,
		Call: l.Options.Call, AnyFiles: l.Options.Adapter != "" || l.Options.Run != "",
	}
}

// Class replaces each folder among specs by the submissions in it.
func (l *Lineup) Class(specs []Spec) (all []Spec, err error) {
	for _, spec := range specs {
		if spec.Folder == "" {
			all = append(all, spec)
			continue
		}
		class, err := l.Finder(l.LogDir).Class(spec.Folder)
		if err != nil {
			return nil, err
		}
		cache, err := os.UserCacheDir()
		if err != nil {
			cache = os.TempDir()
		}
		for _, s := range class {
			if err := s.Restore(filepath.Join(cmp.Or(l.Options.CacheDir, filepath.Join(cache, "nimarena")),
				"sources")); err != nil {
				return nil, err
			}
			all = append(all, Spec{Text: s.Paths[0], Label: s.Name, Source: s.Source(class), Problem: s.Problem})
			l.Options.Private = true // so that no classmate's file is in a bot's way
		}
	}
	return all, nil
}

// Built returns how many players Build has finished with.
func (l *Lineup) Built() int { return int(l.built.Load()) }

// A Player is a Spec that was built.
type Player struct {
	tournament.Entrant
	Details  external.Details
	Warnings []tournament.Warning // what a reader of its results should know
	Err      error                // why it cannot play
}

// Build returns the player for each spec. A folder is one submission.
func (l *Lineup) Build(ctx context.Context, specs []Spec) ([]Player, error) {
	specs = slices.Clone(specs)
	var files []string
	for i, s := range specs {
		if s.Folder != "" {
			found := l.Finder().One(s.Folder)
			specs[i].Source = found.Source(nil)
			specs[i].Problem = found.Problem
		}
		own := cmp.Or(specs[i].Source.Folder, specs[i].Source.Path)
		if own != "" && l.Options.Sandbox {
			files = append(files, own)
		}
	}
	anyProgram := slices.ContainsFunc(specs, func(s Spec) bool { return s.Builtin.New == nil })
	if l.Options.Sandbox || len(l.Options.Include) > 0 || anyProgram {
		var err error
		l.builder, err = external.NewBuilder(ctx, l.Options)
		if err != nil {
			return nil, err
		}
	}
	if err := l.openLogs(specs); err != nil {
		return nil, err
	}

	built := make([]Player, len(specs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range specs {
		s.Source.Others = slices.Concat(s.Source.Others, files)
		group.Go(func() error {
			defer l.built.Add(1)
			if ctx.Err() == nil {
				built[i] = l.build(ctx, s)
			}
			return ctx.Err()
		})
	}
	return built, group.Wait()
}

func (l *Lineup) build(ctx context.Context, s Spec) Player {
	shown := plain.Line(cmp.Or(s.Label, s.Text), 500)
	if s.Problem != "" {
		return Player{Err: &external.BuildError{Bot: shown + ":", Reason: s.Problem}}
	}
	if s.Builtin.New != nil {
		p := Player{Entrant: s.Builtin, Warnings: l.namesakeWarning(s)}
		p.Name = cmp.Or(plain.Name(s.Label), p.Name)
		return p
	}
	program, err := l.builder.Build(ctx, s.Source)
	var failure *external.BuildError
	if errors.As(err, &failure) && s.Label != "" {
		failure.Bot = fmt.Sprintf("%s (%s)", shown, plain.Name(filepath.Base(failure.Bot)))
	}
	if err != nil {
		return Player{Err: err}
	}
	p := Player{Entrant: tournament.Enter(program.New), Details: program.Details()}
	p.Name = cmp.Or(plain.Name(s.Label), program.Name())
	p.ID = program.Digest()
	if s.Source.Command != nil {
		p.ID = plain.Text(s.Text) + " " + p.ID
	}
	p.Warnings = warningsOn(shown, p.Details)
	return p
}

// Refusal reports, before play, that a built-in cannot take these rules or starts.
func (s Spec) Refusal(ctx context.Context, rules nim.Rules, starts ...[]int) error {
	if s.Builtin.New == nil {
		return nil
	}
	p, ok := s.Builtin.New().(players.Preparer)
	if ok {
		for _, start := range starts {
			if err := p.Prepare(ctx, players.Game{Rules: rules, Start: start}); err != nil {
				return fmt.Errorf("%s: %w", s.Text, err)
			}
		}
	}
	return nil
}

// A logFile remembers a failed write, which a bot's log does not report.
type logFile struct {
	file *os.File
	err  error
}

func (f *logFile) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	f.err = cmp.Or(f.err, err)
	return n, err
}

// openLogs appends, so that a resumed run keeps the logs of its first part.
func (l *Lineup) openLogs(specs []Spec) error {
	taken := map[string]bool{}
	for i, s := range specs {
		if l.LogDir == "" || s.Builtin.New != nil || s.Problem != "" {
			continue
		}
		if err := os.MkdirAll(l.LogDir, 0o777); err != nil {
			return err
		}
		name := outfile.Name(cmp.Or(s.Label, filepath.Base(s.Text)), taken) + ".log"
		f, err := os.OpenFile(filepath.Join(l.LogDir, name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		l.logs = append(l.logs, &logFile{file: f})
		specs[i].Source.Log = l.logs[len(l.logs)-1]
	}
	return nil
}

// Close ends the bots' processes, and reports a log that could not be written.
func (l *Lineup) Close() (err error) {
	if l.builder != nil {
		err = l.builder.Close()
	}
	for _, f := range l.logs {
		err = errors.Join(err, f.err, f.file.Close())
	}
	return err
}

// Digest identifies what the bots that were built share. It is empty if all players are built in.
func (l *Lineup) Digest() (string, error) {
	if l.builder == nil {
		return "", nil
	}
	return l.builder.Digest()
}
