package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/internal/loopback"
	"github.com/nimarena/nimarena/cmd/internal/web"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

func (f *playFlags) addWeb() {
	f.Cmd.Flags().BoolVar(&f.web, "web", false, "play in your browser")
	command.Define(f.Cmd, &f.port, "port", "N", "", command.ParsePort,
		"with --web, the port to use (default: any free one)")
	f.Cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.port != 0 && !f.web {
			return errors.New("--port is for playing in the browser: add --web")
		}
		return nil
	}
}

// serve lets people play in a browser until Ctrl-C. The page opens with the
// first of the named PLAYERs, or if there is none with two people.
func serve(ctx context.Context, a *app, f *playFlags, named []string) (err error) {
	defer f.CloseLineup(&err)
	options := web.Options{Config: f.config(a)}
	if err := options.Validate(); err != nil {
		return err
	}
	options.Opponents, options.Chosen, err = opponents(ctx, a, f, named)
	if err != nil {
		return err
	}
	site, err := loopback.Listen(ctx, f.port)
	if err != nil {
		return command.Failed(fmt.Errorf("%w; choose another --port, or leave it out", err))
	}
	fmt.Fprintf(a.Out, "Play at %s\nPress Ctrl-C here when you are done.\n", site.Address())
	if a.OutIsTerminal {
		site.Open(ctx)
	}
	return command.Failed(web.Serve(ctx, site, options))
}

// opponents returns all that the page may choose, and the place of the first that was named.
func opponents(ctx context.Context, a *app, f *playFlags, named []string) ([]web.Opponent, int, error) {
	var all []web.Opponent
	var args []string // the PLAYER for each
	for _, l := range levels() {
		all = append(all, web.Opponent{Name: l.name, Group: "Levels", About: l.about})
		args = append(args, l.player)
	}
	for _, b := range players.Roster() {
		all = append(all, web.Opponent{Group: "Built-in players", About: "It plays: " + b.About + "."})
		args = append(args, b.Name)
	}
	for i, arg := range args {
		spec, err := lineup.Parse(arg)
		if err != nil {
			return nil, 0, err
		}
		all[i].Name = cmp.Or(all[i].Name, spec.Builtin.Name)
		spec.Builtin.Name = all[i].Name
		all[i].Load = func(ctx context.Context, rules nim.Rules, start []int) (tournament.Entrant, error) {
			return spec.Builtin, spec.Refusal(ctx, rules, start)
		}
	}
	bots := &ownBots{app: a, flags: &f.Flags, names: map[string]int{}}
	for _, arg := range slices.Backward(named) {
		if slices.Contains(args, arg) {
			continue
		}
		player, err := opponent(ctx, a, f, arg)
		if err != nil {
			return nil, 0, err
		}
		own := web.Opponent{Name: player.Name + " (" + prose.SafeName(arg) + ")", Group: "Your bots"}
		own.About = "Each new game takes up your latest edit."
		own.Load = bots.loader(arg, player)
		all = slices.Insert(all, 0, own)
		args = slices.Insert(args, 0, arg)
	}
	all = append(all, web.Opponent{Name: "Another person", Group: "People", About: "Take turns at this screen."})
	if len(named) == 0 {
		return all, len(all) - 1, nil
	}
	chosen := slices.Index(args, named[0])
	if named[0] == "myplayer" && !f.Cmd.Flags().Changed("level") {
		chosen += 1 + slices.Index(args[chosen+1:], named[0]) // by its own name, and not as a level
	}
	return all, chosen, nil
}

// ownBots builds the PLAYERs that were named, anew for each game, since their files may have changed.
type ownBots struct {
	app   *app
	flags *Flags
	names map[string]int // how many have each name

	building sync.Mutex
}

func (b *ownBots) loader(arg string, first tournament.Entrant) web.Loader {
	b.names[first.Name]++
	latest := first.ID
	return func(ctx context.Context, rules nim.Rules, start []int) (tournament.Entrant, error) {
		b.building.Lock()
		defer b.building.Unlock()
		player, err := b.app.OnePlayer(ctx, b.flags, arg)
		if err != nil {
			return tournament.Entrant{}, err
		}
		if player.ID != latest {
			latest = player.ID
			passOnWarnings(b.app, player)
		}
		if b.names[first.Name] > 1 {
			player.Name += " (" + arg + ")"
		}
		return player.Entrant, player.Spec.Refusal(ctx, rules, start)
	}
}
