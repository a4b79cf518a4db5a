package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// A bot is a Source on its way to becoming a Program.
type bot struct {
	builder  *Builder
	source   Source
	language *build.Language // nil for a program that is ready to run
	template build.Job       // each attempt at building works on a copy
	entries  []string        // the files that its sources are reached from

	searchEnd      time.Time // when the search for its move must stop
	searchTimedOut bool
	clues          BuildError // what is known so far that would help with a failure
}

func (b *Builder) newBot(source Source) (*bot, error) {
	o := b.options
	t := &bot{builder: b, source: source, language: languageOf(source.Path)}
	t.template = build.Job{Host: b.host, Shown: source.Path, Form: protocol.Piles}

	hasPath, hasCommand := source.Path != "", len(source.Command) > 0
	folderWillDo := source.Folder != "" && (o.Adapter != "" || o.Run != "")
	isNamed := hasPath || hasCommand || folderWillDo
	if !isNamed || (hasPath && hasCommand) {
		return nil, errors.New("a bot needs a path or a command, and not both")
	}
	if err := t.resolvePaths(); err != nil {
		return nil, err
	}
	if source.Command != nil {
		return t, nil
	}
	j := &t.template
	if o.Adapter != "" {
		t.language = languageOf(o.Adapter)
	}
	if o.Run != "" {
		t.language = build.Recipe{Build: o.Build, Run: o.Run}.Language()
	}
	if t.language == nil {
		return t, t.checkExecutable()
	}
	j.Form = o.form()
	if o.Call != "" {
		j.Calls = []string{o.Call}
	}
	if j.Path != "" && (o.Run != "" || slices.Contains(t.language.Extensions, filepath.Ext(j.Path)) ||
		o.Adapter == "") {
		t.entries = []string{j.Path}
	}
	if o.Adapter != "" {
		t.layAdapter()
	} else if j.Path == "" {
		j.Path = filepath.Join(j.Folder, "bot") // it need not exist
	}
	return t, nil
}

func (t *bot) resolvePaths() error {
	s, j := t.source, &t.template
	if s.Path != "" {
		info, err := os.Stat(s.Path)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a file", s.Path)
		}
		j.Path = disk.Resolve(s.Path)
	}
	if s.Folder != "" {
		j.Folder = disk.Resolve(s.Folder)
	}
	for _, other := range s.Others {
		// A class has the same paths over and over.
		path, _ := build.Once(&j.Memo, "path "+other, func() (string, error) { return disk.Resolve(other), nil })
		if path != j.Path && path != j.Folder {
			j.Others = append(j.Others, path)
		}
	}
	return nil
}

func (t *bot) checkExecutable() error {
	if _, err := exec.LookPath(t.template.Path); err != nil {
		return &OptionError{Option: "Run", Err: fmt.Errorf("%s is neither executable nor a source (%s)",
			t.source.Path, strings.Join(extensions(), ", "))}
	}
	t.source.Command = []string{t.template.Path}
	return nil
}

// layAdapter puts the adapter beside the bot's file. In a folder it goes where
// it finds the most of what it refers to, unless commands are to be run at the top.
func (t *bot) layAdapter() {
	j := &t.template
	name := filepath.Base(t.builder.options.Adapter)
	dirs := []string{cmp.Or(j.Folder, filepath.Dir(j.Path))}
	if j.Folder != "" && t.builder.options.Run == "" {
		dirs = append(dirs, foldersIn(j.Folder)...)
		if j.Path != "" {
			dirs = slices.Insert(dirs, 0, filepath.Dir(j.Path))
		}
	}
	lay := func(dir string) {
		j.Path = filepath.Join(dir, name)
		j.Overlay = build.Files{j.Path: t.builder.adapter}
		j.Detach()
	}
	best, most := dirs[0], 0
	for _, dir := range dirs {
		lay(dir)
		paths := t.language.References(j, j.Path)
		paths = slices.DeleteFunc(paths, func(path string) bool { return path == j.Path || !j.Owns(path) })
		if len(paths) > most {
			best = dir
			most = len(paths)
		}
	}
	lay(best)
	j.Shown = t.builder.options.Adapter
	if j.Folder != "" && t.builder.options.Run == "" {
		t.entries = nil
	}
	t.entries = append(t.entries, j.Path)
}

func foldersIn(root string) (dirs []string) {
	const most = 200
	_ = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error { // what cannot be read is passed over
		if err != nil || !d.IsDir() || path == root {
			return nil
		}
		if disk.IsJunk(d.Name()) || disk.IsEnvironment(path) || len(dirs) == most {
			return filepath.SkipDir
		}
		dirs = append(dirs, path)
		return nil
	})
	return dirs
}

// build makes the program and tries it. If it has no standard move, it searches for one.
func (t *bot) build(ctx context.Context) (*Program, error) {
	p, greeting, err := t.start(ctx, t.template)
	if err != nil {
		return nil, err
	}

	t.template.Skipped = p.job.Skipped
	moveIsDoubtful := p.job.Move.Ref != "" && guess.Doubtful(p.job.Move)
	if greeting.NoBot != "" || moveIsDoubtful {
		p, greeting, err = t.search(ctx, p.job.Move, greeting)
		if err != nil {
			return nil, err
		}
	}
	if err := t.checkMissing(ctx, p.job, greeting); err != nil {
		return nil, err
	}
	if t.builder.options.NoSaving && greeting.Listener != "" && !p.job.IsCopied() {
		if err := t.moveToCopy(ctx, p); err != nil {
			return nil, err
		}
	}

	file := t.source.written()
	if len(t.source.Command) > 0 {
		file = t.source.Command[len(t.source.Command)-1]
	}
	p.name = cmp.Or(prose.SafeName(greeting.Name), prose.SafeName(build.Stem(disk.Resolve(file))))
	p.describe(greeting)
	p.details.Notes = append(p.details.Notes, p.job.Misread(t.language)...)
	return p, nil
}

// moveToCopy has a program run in a private copy, with its data, since it may save whenever it is told a result.
func (t *bot) moveToCopy(ctx context.Context, p *Program) error {
	j := *p.job
	j.WithData = true
	copied, err := t.prepare(ctx, j, true)
	if err != nil {
		return err
	}
	p.job, p.launch = copied.job, copied.launch
	return nil
}

// isBot reports whether a file beside the bot has a move of its own.
func (t *bot) isBot(ctx context.Context, path string) bool {
	if t.builder.onlyAsks {
		return true // or two such files that import each other would be asked for ever
	}
	has, _ := build.Once(&t.builder.host.Memo, "has move "+path, func() (bool, error) {
		return t.builder.HasMove(ctx, Source{Path: path})
	})
	return has
}

// prepare compiles a job, and returns its program, which has not been started.
func (t *bot) prepare(ctx context.Context, j build.Job, private bool) (*Program, error) {
	o := t.builder.options
	var launch build.Launch
	var err error
	j.Detach()
	j.IsBot = func(path string) bool { return t.isBot(ctx, path) }
	if t.source.Command != nil {
		launch, err = build.LaunchCommand(&j, t.source.Command)
	} else {
		private = private || o.Private || o.Sandbox || o.Adapter != "" || j.User != nil
		launch, err = t.prepareSources(ctx, &j, private && o.Run == "")
	}
	if err != nil {
		return nil, err
	}
	return &Program{
		job: &j, launch: j.Finish(launch), fresh: o.Fresh, noSaving: o.NoSaving,
		startTime: o.StartTime, log: &log{to: t.source.Log},
		digest: j.Sources.Identity(), checkMachine: t.checkMachine,
		lists: t.language != nil && t.language.Syntax != nil,
	}, nil
}

func (t *bot) prepareSources(ctx context.Context, j *build.Job, private bool) (build.Launch, error) {
	if err := j.Follow(t.language, t.entries...); err != nil {
		return build.Launch{}, err
	}
	j.ChooseWorkDir()
	if private {
		if err := j.MakeCopy(); err != nil {
			return build.Launch{}, err
		}
	}
	launch, err := t.language.Prepare(ctx, j)
	var failure *build.Failure
	if errors.As(err, &failure) {
		failure.Output = strings.Join(append([]string{failure.Output}, j.Misread(t.language)...), "\n")
	}
	return launch, err
}
