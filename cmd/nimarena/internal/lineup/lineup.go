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
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/nimarena/nimarena/cmd/internal/reword"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// A Lineup builds players and owns their processes and logs.
type Lineup struct {
	Options  external.Options
	Entry    string // the file to prefer in a folder
	System   string // of a download, if it is not to be recognised
	Language string // the course's, as are Forbid and Require
	Forbid   []string
	Require  []string
	LogDir   string

	builder   *external.Builder
	temporary []string // folders
	logs      []*logFile
	unlogged  noLog
	built     atomic.Int64
}

// Builder returns what builds the bots, and makes it from Options when first asked.
func (l *Lineup) Builder(ctx context.Context) (builder *external.Builder, err error) {
	if l.builder == nil {
		l.builder, err = external.NewBuilder(ctx, l.Options)
	}
	return l.builder, err
}

// Built returns how many players Build has finished with.
func (l *Lineup) Built() int { return int(l.built.Load()) }

// A Player is a Spec that was built.
type Player struct {
	tournament.Entrant
	Details  external.Details
	Warnings []tournament.Warning // what a reader of its results should know
	Spec     Spec
	Err      error  // why it cannot play
	OwnName  string // that a bot gives itself, if any
}

// Build returns the player for each spec. A folder is one submission.
func (l *Lineup) Build(ctx context.Context, specs []Spec) ([]Player, error) {
	specs = slices.Clone(specs)
	var files []string
	for i, s := range specs {
		if s.Folder != "" {
			w, err := l.ownWork(ctx, s.Folder)
			if err != nil {
				return nil, err
			}
			specs[i].Source = w.Source()
			specs[i].work = w
		}
		own := cmp.Or(specs[i].Source.Folder, specs[i].Source.Path)
		if own != "" && l.Options.Sandbox {
			files = append(files, own)
		}
	}
	anyProgram := slices.ContainsFunc(specs, func(s Spec) bool { return s.Builtin.New == nil })
	if l.Options.Sandbox || len(l.Options.Include) > 0 || anyProgram {
		if _, err := l.Builder(ctx); err != nil {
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
	shown := prose.SafeLine(cmp.Or(s.Label, s.Text), 500)
	if s.work != nil && s.work.Problem != "" {
		return Player{Err: &external.BuildError{Bot: shown + ":", Reason: s.work.Problem}}
	}
	if s.Builtin.New != nil {
		p := Player{Entrant: s.Builtin, Warnings: namesakeWarning(s), Spec: s}
		p.Name = cmp.Or(prose.SafeName(s.Label), p.Name)
		return p
	}
	program, err := l.builder.Build(ctx, s.Source)
	var failure *external.BuildError
	if errors.As(err, &failure) {
		failure.Output = reword.Text(failure.Output)
	}
	if failure != nil && s.work != nil {
		failure.Output = s.work.Tidy(failure.Output)
		failure.Bot = s.work.Tidy(failure.Bot)
	}
	if failure != nil && s.Student {
		failure.Bot = fmt.Sprintf("%s (%s)", shown, prose.SafeName(filepath.Base(failure.Bot)))
	}
	if err != nil {
		return Player{Err: err}
	}
	forbidden, err := submission.Forbidden(ctx, program, l.Forbid)
	if err != nil {
		return Player{Err: err}
	}
	if forbidden != "" {
		return Player{Err: &external.BuildError{Bot: shown + ":", Reason: forbidden}}
	}
	p := Player{Entrant: tournament.Enter(program.New), Details: program.Details(), Spec: s}
	p.Name = cmp.Or(prose.SafeName(s.Label), program.Name())
	p.ID = program.Digest()
	if s.Source.Command != nil {
		p.ID = prose.Safe(s.Text) + " " + p.ID
	}
	file := filepath.Base(cmp.Or(s.Source.Path, s.Text))
	if program.Name() != strings.TrimSuffix(file, filepath.Ext(file)) {
		p.OwnName = program.Name()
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

// Close ends the bots' processes, and reports a log that could not be written. The Lineup can then build again.
func (l *Lineup) Close() (err error) {
	if l.builder != nil {
		err = l.builder.Close()
	}
	for _, dir := range l.temporary {
		err = errors.Join(err, os.RemoveAll(dir))
		l.Options.Include = slices.DeleteFunc(l.Options.Include, func(other string) bool { return other == dir })
	}
	for _, f := range l.logs {
		err = errors.Join(err, f.err, f.file.Close())
	}
	l.builder, l.temporary, l.logs = nil, nil, nil
	l.built.Store(0)
	return err
}

// Digest identifies what the bots that were built share. It is empty if all players are built in.
func (l *Lineup) Digest() (string, error) {
	if l.builder == nil {
		return "", nil
	}
	return l.builder.Digest()
}
