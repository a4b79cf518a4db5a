package external

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

const (
	// maxStuck is how many statements that never end are skipped in one bot.
	maxStuck = 12
	// laterStartTime is what a start gets, besides the time that earlier
	// statements took, once one has used up the whole start time.
	laterStartTime = 3 * time.Second
)

// start prepares a job and starts it once. A top-level statement that hangs or
// ends the process is skipped in the next attempt, and in every later start.
func (t *bot) start(ctx context.Context, j build.Job) (*Program, protocol.Greeting, error) {
	limit := t.builder.options.StartTime
	for {
		p, err := t.prepare(ctx, j, false)
		if err != nil {
			return nil, protocol.Greeting{}, err
		}
		player := p.New()
		began := time.Now()
		greeting, err := player.startWithin(ctx, limit)
		output := player.RecentOutput()
		player.stop() // it has played no game, so it has nothing to save
		t.clues.Incomplete = len(greeting.Skipped) > 0
		if err == nil || ctx.Err() != nil || errors.Is(err, players.ErrMachine) {
			explainMissing(greeting.Skipped, &j)
			return p, greeting, err
		}

		fault := p.launch.Fault(output)
		if fault != nil {
			return nil, greeting, fault
		}
		skip := protocol.Skip{Cause: "exit", Place: greeting.Loading}
		reason := err.Error()
		if errors.Is(err, context.DeadlineExceeded) {
			skip.Cause = "slow"
			reason = fmt.Sprintf("it was not ready within %v", limit)
			if !p.launch.Adapter {
				reason = fmt.Sprintf("no answer to \"nim 1\" within %v", limit)
			}
			limit = min(limit, greeting.LoadingSince.Sub(began)*3/2+laterStartTime)
		} else if !strings.Contains(reason, "exit status") || strings.Contains(reason, "out of memory") {
			skip.Place = "" // a crash is not to be passed over
		}
		at := slices.IndexFunc(greeting.Skipped, func(s protocol.Skip) bool { return s.Place == skip.Place })
		if at >= 0 {
			skip = greeting.Skipped[at]
		}
		if skip.Place == "" || slices.Contains(j.Skipped, skip) || len(j.Skipped) == maxStuck {
			output += p.job.DataHint(output) + strings.Join(p.job.Misread(t.language), "\n")
			return nil, greeting, build.Fail("does not start ("+reason+")", output)
		}
		j.Skipped = append(slices.Clip(j.Skipped), skip)
	}
}

// explainMissing says so where a missing module is a folder above the bot, which it cannot import from.
func explainMissing(skipped []protocol.Skip, j *build.Job) {
	if j.Folder != "" {
		return
	}
	for i, s := range skipped {
		_, quoted, _ := strings.Cut(s.Detail, "No module named '")
		module, _, _ := strings.Cut(quoted, "'")
		if module != "" && strings.Contains(filepath.ToSlash(j.Path), "/"+module+"/") {
			skipped[i].Detail += "; if it is the bot's own, give the folder that holds " + module + ", not one file"
		}
	}
}

// checkMachine is the control experiment for a bot that did not build or start.
// If our own starter does not either, the bot is not to blame.
func (t *bot) checkMachine(ctx context.Context) error {
	if t.language == nil || t.language.Starter == nil {
		return t.builder.tryShell(ctx)
	}
	return t.builder.tryStarter(ctx, t.language)
}

func (b *Builder) tryStarter(ctx context.Context, l *build.Language) error {
	name := "MyBot" + l.Extensions[0]
	source, err := l.Starter(name)
	if err != nil {
		return err
	}
	dir, err := b.host.Cache.NewFolder(build.Files{name: []byte(source)})
	if err != nil {
		return err
	}
	standard := &Builder{host: b.host, options: Options{Sandbox: b.options.Sandbox, StartTime: defaultStartTime}}
	control, err := standard.newBot(Source{Path: filepath.Join(dir, name)})
	if err != nil {
		return err
	}
	_, _, err = control.start(ctx, control.template)
	var failure *build.Failure
	if errors.As(err, &failure) {
		return fmt.Errorf("even nimarena's own %s bot %s\n%s", l.Names[0], failure.Reason, failure.Output)
	}
	return err
}

func (b *Builder) tryShell(ctx context.Context) error {
	_, err := b.host.Compile(ctx, build.Launch{Argv: process.Shell("exit 0"), View: sandbox.View{Dir: "/"}})
	if err != nil {
		return errors.New("even an empty command does not run: " + err.Error())
	}
	return nil
}
