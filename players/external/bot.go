package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

// A bot holds the state of turning one Source into a Program.
type bot struct {
	builder  *Builder
	source   Source
	language *build.Language // nil for a program that is ready to run
	template build.Job       // the job of which each attempt at building gets a copy
	entries  []string        // the files from which its imports are followed

	searchEnd      time.Time  // when the search for its move must stop
	searchTimedOut bool       // whether the search ran out of time
	clues          BuildError // what is known so far that would help the user if the build fails
}

// newBot checks a source against the options, and decides how it will be built.
func (b *Builder) newBot(source Source) (*bot, error) {
	hasPath, hasCommand := source.Path != "", len(source.Command) > 0
	folderIsEnough := source.Folder != "" && (b.options.Adapter != "" || b.options.Run != "")
	isNamed := hasPath || hasCommand || folderIsEnough
	if !isNamed || (hasPath && hasCommand) {
		return nil, errors.New("a bot needs a path or a command, and not both")
	}

	created := &bot{builder: b, source: source, language: languageOf(source.Path)}
	created.template = build.Job{Host: b.host, ShownPath: source.Path, Form: protocol.Piles}
	if err := created.resolvePaths(); err != nil {
		return nil, err
	}
	if source.Command != nil {
		return created, nil
	}
	return created, created.applyOptions()
}

// applyOptions chooses the bot's language, its call and the files that its build starts from.
func (b *bot) applyOptions() error {
	options, job := b.builder.options, &b.template
	if options.Adapter != "" {
		b.language = languageOf(options.Adapter)
	}
	if options.Run != "" {
		b.language = build.Recipe{Build: options.Build, Run: options.Run}.Language()
	}
	if b.language == nil {
		return b.checkExecutable()
	}

	job.Form = options.form()
	if options.Call != "" {
		job.Calls = []string{options.Call}
	}

	// The user's adapter cannot import a file that is in another language than its own.
	isInLanguage := slices.Contains(b.language.Extensions, filepath.Ext(job.Path))
	isUsable := options.Run != "" || options.Adapter == "" || isInLanguage
	if job.Path != "" && isUsable {
		b.entries = []string{job.Path}
	}

	if options.Adapter != "" {
		b.placeAdapter()
	} else if job.Path == "" {
		job.Path = filepath.Join(job.Folder, "bot") // this file need not exist
	}
	return nil
}

// resolvePaths copies the source's paths into the template, as absolute paths without links.
func (b *bot) resolvePaths() error {
	source, job := b.source, &b.template
	if source.Path != "" {
		info, err := os.Stat(source.Path)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a file", source.Path)
		}
		job.Path = disk.Resolve(source.Path)
	}

	if source.Folder != "" {
		job.Folder = disk.Resolve(source.Folder)
	}

	for _, other := range source.Others {
		// Every bot of a class lists the same other bots, so each path is resolved only once.
		path, _ := build.Once(&job.Memo, "path "+other, func() (string, error) { return disk.Resolve(other), nil })
		if path != job.Path && path != job.Folder {
			job.Others = append(job.Others, path)
		}
	}
	return nil
}

// checkExecutable makes a file that is not a source into the bot's command, if it can be run.
func (b *bot) checkExecutable() error {
	if _, err := exec.LookPath(b.template.Path); err != nil {
		return &OptionError{Option: "Run", err: fmt.Errorf(
			"%s is not an executable or a known kind of source file (%s)",
			b.source.Path, strings.Join(extensions(), ", "))}
	}
	b.source.Command = []string{b.template.Path}
	return nil
}

// build compiles the bot and starts it once. If the bot has no standard move, build searches for
// one.
func (b *bot) build(ctx context.Context) (*Program, error) {
	program, greeting, err := b.start(ctx, b.template)
	if err != nil {
		return nil, err
	}

	b.template.Skipped = program.job.Skipped
	moveIsSuspect := program.job.Move.Ref != "" && guess.IsSuspect(program.job.Move)
	if greeting.NoBot != "" || moveIsSuspect {
		program, greeting, err = b.search(ctx, program.job.Move, greeting)
		if err != nil {
			return nil, err
		}
	}

	if err := b.checkMissing(ctx, program.job, greeting); err != nil {
		return nil, err
	}

	mayChangeOriginals := greeting.Listener != "" && !program.job.IsCopied()
	if b.builder.options.NoSaving && mayChangeOriginals {
		if err := b.moveToCopy(ctx, program); err != nil {
			return nil, err
		}
	}

	program.name = cmp.Or(prose.SafeName(greeting.Name), prose.SafeName(b.defaultName()))
	program.describe(greeting)
	program.details.Notes = append(program.details.Notes, program.job.EncodingNotes(b.language)...)
	return program, nil
}

// defaultName returns the name of a bot that gives none: that of its file, or of the last word of
// its command.
func (b *bot) defaultName() string {
	file := b.source.label()
	if command := b.source.Command; len(command) > 0 {
		file = command[len(command)-1]
	}
	return build.Stem(disk.Resolve(file))
}

// moveToCopy makes a program run in a private copy of its files, its data included. A bot that
// receives results may save after any game, and must not change the originals.
func (b *bot) moveToCopy(ctx context.Context, program *Program) error {
	job := *program.job
	job.WithData = true
	copied, err := b.prepare(ctx, job, true)
	if err != nil {
		return err
	}
	program.job, program.launch = copied.job, copied.launch
	return nil
}

// isBot reports whether a file beside the bot has a move of its own.
func (b *bot) isBot(ctx context.Context, path string) bool {
	if b.builder.inHasMove {
		return true // otherwise two files that import each other would be loaded endlessly
	}
	has, _ := build.Once(&b.builder.host.Memo, "has move "+path, func() (bool, error) {
		return b.builder.HasMove(ctx, Source{Path: path})
	})
	return has
}

// prepare compiles a job, and returns its program, which has not been started. If private is set,
// the program runs in a copy of its files even where the options do not ask for that.
func (b *bot) prepare(ctx context.Context, job build.Job, private bool) (*Program, error) {
	options := b.builder.options
	job.ResetFiles()
	job.IsBot = func(path string) bool { return b.isBot(ctx, path) }

	var launch build.Launch
	var err error
	if b.source.Command != nil {
		launch, err = build.LaunchCommand(&job, b.source.Command)
	} else {
		needsCopy := private || options.Private || job.IsConfined() || options.Adapter != ""
		makesOwnCopy := options.Run != "" // a Recipe copies the files as it builds them
		launch, err = b.prepareSources(ctx, &job, needsCopy && !makesOwnCopy)
	}
	if err != nil {
		return nil, err
	}

	return &Program{
		job:          &job,
		launch:       job.CompleteLaunch(launch),
		fresh:        options.Fresh,
		noSaving:     options.NoSaving,
		startTime:    options.StartTime,
		log:          &log{to: b.source.Log},
		digest:       job.Sources.Identity(),
		checkMachine: b.checkMachine,
		canList:      b.language != nil && b.language.Syntax != nil,
	}, nil
}

// prepareSources gathers the files that the bot needs, copies them if private is set, and compiles
// them.
func (b *bot) prepareSources(ctx context.Context, job *build.Job, private bool) (build.Launch, error) {
	if err := job.Follow(b.language, b.entries...); err != nil {
		return build.Launch{}, err
	}

	job.ChooseWorkDir()
	if private {
		if err := job.MakeCopy(); err != nil {
			return build.Launch{}, err
		}
	}

	launch, err := b.language.Prepare(ctx, job)
	var failure *build.Failure
	if errors.As(err, &failure) {
		failure.Output = strings.Join(append([]string{failure.Output}, job.EncodingNotes(b.language)...), "\n")
	}
	return launch, err
}
