package lineup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// A Lineup builds players and owns their processes and logs.
type Lineup struct {
	Options  external.Options // with Sandbox set only if the user has asked for it
	Entry    string           // the file to prefer in a folder
	System   string           // the course system of a download; empty to detect it
	Language string           // from the course, as are Forbid and Require
	Forbid   []string
	Require  []string
	Starters []string // the sources that students start from, which do not count as bots
	LogDir   string
	Notes    io.Writer // for what the user should know about confinement

	NoSandbox         bool // whether the user has asked that nothing be confined
	AllAreSubmissions bool // true under a course file; see [Origin]

	builders     map[mode]*external.Builder
	lacksSandbox bool
	temporary    []string // the folders that Close removes
	logs         []*logFile
	unlogged     noLog
	built        atomic.Int64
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
	OwnName  string // the name that the bot gives itself, if any
}

// Build returns the player for each spec. A folder is one submission.
func (l *Lineup) Build(ctx context.Context, specs []Spec) ([]Player, error) {
	specs = slices.Clone(specs)
	allBots, err := l.prepare(ctx, specs)
	if err != nil {
		return nil, err
	}
	if err := l.openLogs(specs); err != nil {
		return nil, err
	}

	built := make([]Player, len(specs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range specs {
		if s.confined {
			s.Source.Others = slices.Concat(s.Source.Others, allBots)
		}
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

// prepare gives each spec its builder and its source. It returns the files and
// folders of all the bots, which a bot in the sandbox must not see unless they are its own.
func (l *Lineup) prepare(ctx context.Context, specs []Spec) (paths []string, err error) {
	if l.Options.Sandbox || len(l.Options.Include) > 0 {
		// A bad flag is an error even if only built-in players play.
		if _, err := l.Builder(ctx, OwnCode); err != nil {
			return nil, err
		}
	}

	isConfinedByDefault := false
	for i, origin := range l.originsOf(specs) {
		s := &specs[i]
		if s.IsBuiltin() {
			continue
		}
		if s.builder, err = l.builderFor(ctx, origin, s.Student); err != nil {
			return nil, err
		}
		s.confined = l.confines(origin)
		if s.confined && !l.Options.Sandbox {
			isConfinedByDefault = true
		}

		if s.Folder != "" {
			if s.contents, err = l.ownContents(ctx, s.Folder, s.builder); err != nil {
				return nil, err
			}
			s.Source = s.contents.Source()
		}
		if own := cmp.Or(s.Source.Folder, s.Source.Path); own != "" {
			paths = append(paths, own)
		}
	}

	if isConfinedByDefault {
		l.note("Submissions run in a sandbox. Any files that they save are discarded.")
	}
	return paths, nil
}

// build builds one prepared spec. If that fails, the Player has only its Err.
func (l *Lineup) build(ctx context.Context, s Spec) Player {
	shown := prose.SafeLine(cmp.Or(s.Label, s.Text), 500)
	if s.hasNoBot() {
		return Player{Err: &external.BuildError{Bot: shown + ":", Reason: s.contents.Problem + s.howToChoose()}}
	}
	if s.IsBuiltin() {
		p := Player{Entrant: s.Builtin, Warnings: namesakeWarning(s), Spec: s}
		p.Name = cmp.Or(prose.SafeName(s.Label), p.Name)
		return p
	}

	program, err := s.builder.Build(ctx, s.Source)
	if err != nil {
		return Player{Err: advice.WithFlags(s.tidy(err, shown))}
	}
	use, err := program.FindUse(ctx, l.Forbid...)
	if err != nil {
		return Player{Err: err}
	}
	if use.Name != "" && use.Through == "" {
		return Player{Err: &external.BuildError{Bot: shown + ":", Reason: submission.Forbidden(use)}}
	}

	p := Player{Entrant: tournament.Enter(program.New), Details: program.Details(), Spec: s}
	p.Name = cmp.Or(prose.SafeName(s.Label), program.Name())
	p.ID = program.Digest()
	if s.Source.Command != nil {
		p.ID = prose.Safe(s.Text) + " " + p.ID
	}

	// A bot that gives no name is called after its file.
	file := filepath.Base(cmp.Or(s.Source.Path, s.Text))
	if program.Name() != strings.TrimSuffix(file, filepath.Ext(file)) {
		p.OwnName = program.Name()
	}

	p.Warnings = warningsOn(shown, p.Details)
	if use.Name != "" {
		text := shown + ": " + submission.Forbidden(use)
		p.Warnings = append(p.Warnings, tournament.Warning{Kind: "forbidden", Text: text})
	}
	if s.confined && p.Details.Learns && !l.Options.NoSaving {
		p.Warnings = append(p.Warnings, notSavedWarning(shown))
	}
	return p
}

// tidy takes the paths of temporary folders out of a failure to build, and names a student's bot as shown.
func (s Spec) tidy(err error, shown string) error {
	var failure *external.BuildError
	if !errors.As(err, &failure) {
		return err
	}

	if s.contents != nil {
		failure.Output = s.contents.Tidy(failure.Output)
		failure.Bot = s.contents.Tidy(failure.Bot)
	}
	if s.Student {
		failure.Bot = fmt.Sprintf("%s (%s)", shown, prose.SafeName(filepath.Base(failure.Bot)))
	}
	return err
}

// howToChoose tells a user whose folder has several sources, and no clear bot, what to do.
func (s Spec) howToChoose() string {
	if s.Student || len(s.contents.Own) < 2 {
		return ""
	}
	if s.contents.Dir != s.Folder { // The files came from an archive.
		return "\nTo choose the bot, add --entry with the name of its file."
	}
	example := prose.Safe(command.ShellLine(s.contents.Own[0]))
	return "\nTo choose the bot, name its file in place of the folder, as in " + example
}

// CheckCanPlay returns an error, before play, if a built-in cannot take these rules or starts.
func (s Spec) CheckCanPlay(ctx context.Context, rules nim.Rules, starts ...[]int) error {
	if !s.IsBuiltin() {
		return nil
	}
	if p, ok := s.Builtin.New().(players.Preparer); ok {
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
	for _, builder := range l.builders {
		err = errors.Join(err, builder.Close())
	}
	for _, dir := range l.temporary {
		err = errors.Join(err, os.RemoveAll(dir))
		l.Options.Include = slices.DeleteFunc(l.Options.Include, func(other string) bool { return other == dir })
	}
	for _, f := range l.logs {
		err = errors.Join(err, f.err, f.file.Close())
	}
	l.builders, l.temporary, l.logs = nil, nil, nil
	l.built.Store(0)
	return err
}

// Digest identifies what the bots that were built share. It is empty if all players are built in.
func (l *Lineup) Digest() (string, error) {
	for _, builder := range l.builders {
		return builder.Digest() // All the builders have the same digest.
	}
	return "", nil
}
