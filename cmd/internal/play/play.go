// Package play seats a person at a game, in the terminal or in the browser.
// It serves the human presets and nimarena play.
package play

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/internal/loopback"
	"github.com/nimarena/nimarena/cmd/internal/web"
)

// Help says how to play, for the help of each command.
const Help = "At the prompt, type a row and a number of sticks, or hint, why, undo, help or quit.\n" +
	"Add --web to play in your browser."

// Flags say where a person plays, and who moves first.
type Flags struct {
	Web    bool
	port   int
	second bool
	cmd    *cobra.Command
}

// Add adds --web and --port to a command.
func (f *Flags) Add(cmd *cobra.Command) {
	f.cmd = cmd
	cmd.Flags().BoolVar(&f.Web, "web", false, "play in your browser")
	command.Define(cmd, &f.port, "port", "N", "", command.ParsePort,
		"with --web, the port to use (default: any free one)")

	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.port != 0 && !f.Web {
			return errors.New("--port is for playing in the browser: add --web")
		}
		return nil
	}
}

// AddSecond adds --second. Call it after Add.
func (f *Flags) AddSecond() {
	f.cmd.Flags().BoolVar(&f.second, "second", false, "let the computer move first")
}

// Play plays games with the rules, the start, the seed and the move time of cfg, until the person leaves.
// The first of the opponents plays, and the browser offers the others too. With none, two people play.
func (f *Flags) Play(ctx context.Context, app *command.App, cfg coach.Config, opponents ...Opponent) error {
	cfg.Second = f.second
	cfg.Warn = func(err error) { app.Notef("Warning: %v", err) }
	if f.Web {
		return f.inBrowser(ctx, app, cfg, opponents)
	}

	if len(opponents) > 0 {
		var err error
		if cfg.Computer, err = opponents[0].Load(ctx, cfg.Rules, cfg.Start); err != nil {
			return err
		}
		if !f.cmd.Flags().Changed("seed") {
			app.Notef("Seed %d.", cfg.Seed)
		}
	}
	return atTerminal(ctx, app, cfg)
}

func atTerminal(ctx context.Context, app *command.App, cfg coach.Config) error {
	session := Session{Config: cfg, In: app.In, Out: app.Out, Terminal: app.OutIsTerminal}
	session.Colour = session.Terminal && os.Getenv("NO_COLOR") == ""
	if command.IsTerminal(app.In) {
		session.Keyboard, _ = app.In.(*os.File)
	}

	err := session.Run(ctx)
	if errors.Is(err, ErrInterrupted) {
		return command.ErrInterrupted
	}
	return command.Failed(err)
}

// inBrowser serves the page until Ctrl-C.
func (f *Flags) inBrowser(ctx context.Context, app *command.App, cfg coach.Config, opponents []Opponent) error {
	options := web.Options{Config: cfg}
	options.Opponents, options.Chosen = menu(opponents)
	if err := options.Validate(); err != nil {
		return err
	}

	site, err := loopback.Listen(ctx, f.port)
	if err != nil {
		return command.Failed(fmt.Errorf("%w; choose another --port, or leave it out", err))
	}

	fmt.Fprintf(app.Out, "Play at %s\nPress Ctrl-C here when you are done.\n", site.Address())
	if app.OutIsTerminal {
		site.Open(ctx)
	}
	return command.Failed(web.Serve(ctx, site, options))
}

// menu returns all the opponents that the page offers, and the place of the one that it opens with.
// A named opponent takes the place of the usual entry with its name and group, or else goes in front.
func menu(named []Opponent) (all []Opponent, chosen int) {
	person := Opponent{Name: "Another person", Group: "People", About: "Take turns at this screen."}
	all = slices.Concat(levels(), roster(), []Opponent{person})
	chosen = len(all) - 1

	for _, opponent := range slices.Backward(named) {
		chosen = slices.IndexFunc(all, func(other Opponent) bool {
			return other.Name == opponent.Name && other.Group == opponent.Group
		})
		if chosen >= 0 {
			all[chosen].Load = opponent.Load
		} else {
			all, chosen = slices.Insert(all, 0, opponent), 0
		}
	}
	return all, chosen
}

// OwnBot returns an opponent that the user gave as a file. The loader should build it anew for each game.
func OwnBot(name string, load web.Loader) Opponent {
	return Opponent{Name: name, Group: "Your bots", About: "Each new game uses your latest edit.", Load: load}
}
