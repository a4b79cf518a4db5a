package lineup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players/external"
)

// An Origin says whose code a bot is. That decides, here for all commands, whether it is confined.
type Origin int

const (
	// OwnCode is a file, a folder or a program that the user has named. It runs as it would from their shell.
	OwnCode Origin = iota
	// OneSubmission is an archive, or anything under a course file. It is confined if this machine
	// has a sandbox. It still runs without one, so that students can check their own work anywhere.
	OneSubmission
	// SeveralSubmissions are confined, or else they do not run.
	SeveralSubmissions
)

// originsOf returns the origin of each of the specs of one command.
func (l *Lineup) originsOf(specs []Spec) []Origin {
	isSubmission := func(s Spec) bool {
		if s.IsBuiltin() {
			return false
		}
		return l.AllAreSubmissions || s.Student || l.isPacked(s.Folder)
	}
	count := 0
	for _, s := range specs {
		if isSubmission(s) {
			count++
		}
	}

	origins := make([]Origin, len(specs))
	for i, s := range specs {
		switch {
		case !isSubmission(s):
			origins[i] = OwnCode
		case count == 1 && !s.Student:
			origins[i] = OneSubmission
		default:
			origins[i] = SeveralSubmissions
		}
	}
	return origins
}

// isPacked reports whether a path is an archive, or a folder that has an archive and no sources. Someone
// who checks their own folder may well have, beside their sources, the zip file that they made from them.
func (l *Lineup) isPacked(path string) bool {
	if path == "" {
		return false
	}
	if submission.IsArchive(path) {
		return true
	}

	paths, _ := submission.List(path, l.Options.Include...) // Any error is reported when the bot is looked for.
	return slices.ContainsFunc(paths, submission.IsArchive) && !slices.ContainsFunc(paths, external.IsSource)
}

// confines reports whether code of an origin is to run in the sandbox.
func (l *Lineup) confines(origin Origin) bool {
	switch {
	case l.NoSandbox:
		return false
	case l.Options.Sandbox:
		return true
	case origin == OneSubmission:
		return !l.lacksSandbox
	}
	return origin == SeveralSubmissions
}

// A mode is what sets the builders of one Lineup apart.
type mode struct {
	sandbox, private bool
	knowsGame        bool // false for a builder that searched a folder before the game was known
}

// Builder returns the builder for bots of an origin. It makes the builder from Options on first use.
func (l *Lineup) Builder(ctx context.Context, origin Origin) (*external.Builder, error) {
	return l.builderFor(ctx, origin, false)
}

// builderFor is Builder for a bot that may be one of a class. Such a bot
// runs in a private copy even when unconfined, so that no classmate's file is in its way.
func (l *Lineup) builderFor(ctx context.Context, origin Origin, inClass bool) (*external.Builder, error) {
	options := l.Options
	options.Sandbox = l.confines(origin)
	options.Private = options.Private || options.Sandbox || inClass
	key := mode{sandbox: options.Sandbox, private: options.Private, knowsGame: options.Game != nil}
	if builder, ok := l.builders[key]; ok {
		return builder, nil
	}

	builder, err := external.NewBuilder(ctx, options)
	switch {
	case err == nil:
		if l.builders == nil {
			l.builders = map[mode]*external.Builder{}
		}
		l.builders[key] = builder
		return builder, nil
	case !errors.Is(err, external.ErrNoSandbox):
		return nil, advice.WithFlags(err)
	case l.Options.Sandbox:
		return nil, command.Failed(fmt.Errorf("--sandbox: %w", err))
	case origin == SeveralSubmissions:
		return nil, command.Failed(fmt.Errorf("%w\nTo run the students' code without a sandbox, "+
			"with full access to your files, add --no-sandbox", err))
	}

	l.lacksSandbox = true
	if !options.Unprivileged {
		l.note("This computer has no sandbox, so the code runs with full access to your files.")
	}
	return l.builderFor(ctx, origin, inClass)
}

func (l *Lineup) note(text string) {
	if l.Notes != nil {
		fmt.Fprintln(l.Notes, text)
	}
}
