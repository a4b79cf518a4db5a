package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

// trialTimeout is how long a bot gets to start and make its move.
const trialTimeout = time.Minute

// A doctorReport says which languages work on this machine, and whether the sandbox does.
type doctorReport struct {
	languages []finding
	sandbox   finding
	named     bool // whether the user asked about these languages, and so needs them
}

// A finding is about one toolchain, or about the sandbox.
type finding struct {
	name             string
	program, version string // empty if unknown
	problem          error  // nil if it works
	confinedProblem  error  // why a bot that runs outside the sandbox fails inside it
}

// examineMachine tries the named languages, or else all, with and without the sandbox.
// An empty cacheDir is the usual one.
func examineMachine(ctx context.Context, cacheDir string, names []string) (*doctorReport, error) {
	r := &doctorReport{named: len(names) > 0}
	if !r.named {
		names = []string{"python", "java", "js", "go"}
	}

	unconfined, err := external.NewBuilder(ctx, external.Options{CacheDir: cacheDir})
	if err != nil {
		return nil, fmt.Errorf("%w\nSet NIMARENA_CACHE to a folder that you can write in", err)
	}
	defer unconfined.Close()

	r.sandbox = findBubblewrap(ctx)
	confined, err := external.NewBuilder(ctx, external.Options{CacheDir: cacheDir, Sandbox: true})
	r.sandbox.problem = err
	if err == nil {
		defer confined.Close()
	}

	for _, name := range names {
		file, _, err := external.Starter(name, "Bot")
		if err != nil {
			return nil, err
		}
		r.languages = append(r.languages, examineLanguage(ctx, external.Language(file), unconfined, confined))
	}
	return r, ctx.Err()
}

// Healthy reports whether bots run in each language that is installed or was named.
// The sandbox does not count, since only grading needs it.
func (r *doctorReport) Healthy() bool {
	for _, f := range r.languages {
		isNeeded := r.named || f.program != ""
		if isNeeded && f.problem != nil {
			return false
		}
	}
	return true
}

func findBubblewrap(ctx context.Context) finding {
	f := finding{name: "sandbox"}
	program, err := exec.LookPath("bwrap")
	if err != nil {
		return f
	}
	out, _ := exec.CommandContext(ctx, program, "--version").Output() // Any problem shows when the sandbox is tried.
	f.program = program
	f.version = strings.TrimSpace(strings.TrimPrefix(string(out), "bubblewrap"))
	return f
}

// examineLanguage tries one language. If there is no sandbox, confined is nil.
func examineLanguage(ctx context.Context, language string, unconfined, confined *external.Builder) finding {
	f := finding{name: language}
	f.program, f.version, f.problem = unconfined.Toolchain(ctx, language)
	if f.problem == nil {
		f.problem = runStarter(ctx, unconfined, language)
	}
	if f.problem == nil && confined != nil {
		f.confinedProblem = runStarter(ctx, confined, language)
	}
	return f
}

// runStarter builds the bot that nimarena new writes, and asks it for a move.
func runStarter(ctx context.Context, b *external.Builder, language string) error {
	dir, err := os.MkdirTemp("", "nimarena-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	path, source, err := external.Starter(language, filepath.Join(dir, "Bot"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, source, 0o600); err != nil {
		return err
	}

	program, err := b.Build(ctx, external.Source{Path: path})
	if err != nil {
		return err
	}
	return askForMove(ctx, program)
}

func askForMove(ctx context.Context, program *external.Program) error {
	limited, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	player := program.New()
	defer player.Close()

	next, err := player.MoveContext(limited, []int{0, 4})
	if err != nil {
		return fmt.Errorf("the bot starts, but does not move: %w\n%s", err, player.RecentOutput())
	}
	if !slices.Equal(next, []int{0, 3}) {
		return errors.New("the bot should have answered 0 3, and not " + nim.FormatPiles(next))
	}
	return nil
}
