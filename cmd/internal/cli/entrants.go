package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/lineup"
	"github.com/nimarena/nimarena/cmd/internal/progress"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// parseSpecs reads PLAYER arguments, and refuses built-ins that cannot play these starts.
func (f *flags) parseSpecs(ctx context.Context, args []string, starts ...[]int) ([]lineup.Spec, error) {
	specs := make([]lineup.Spec, len(args))
	for i, arg := range args {
		var err error
		specs[i], err = lineup.Parse(arg)
		if err != nil {
			return nil, err
		}
		if err := specs[i].Refusal(ctx, f.rules, starts...); err != nil {
			return nil, err
		}
	}
	return specs, nil
}

// build returns each player. Those that cannot play have an Err.
func (a *app) build(ctx context.Context, f *flags, specs []lineup.Spec, start []int) ([]lineup.Player, error) {
	defer progress.Start(a.bars(), "bots built", func() (int, int) { return f.lineup.Built(), len(specs) })()
	f.lineup.Options.Game = &players.Game{Rules: f.rules, Start: start}
	built, err := f.lineup.Build(ctx, specs)
	for i, p := range built {
		if errors.Is(p.Err, external.ErrNoToolchain) || errors.Is(p.Err, players.ErrMachine) {
			built[i].Err = failed(fmt.Errorf("%s cannot be run: %w", cmp.Or(specs[i].Label, specs[i].Text), p.Err))
		} else if errors.As(p.Err, new(*external.BuildError)) {
			built[i].Err = failed(p.Err)
		}
	}
	return built, sandboxError(err)
}

func sandboxError(err error) error {
	if errors.Is(err, external.ErrNoSandbox) {
		return failed(fmt.Errorf("--sandbox: %w", err))
	}
	return err
}

// onePlayer builds the player of a command that has just one.
func (a *app) onePlayer(ctx context.Context, f *flags, arg string) (lineup.Player, error) {
	specs, err := f.parseSpecs(ctx, []string{arg}, f.piles)
	if err != nil {
		return lineup.Player{}, err
	}
	specs[0].Implied = f.lineup.StandIn == "" && !slices.Contains(f.cmd.Flags().Args(), arg)
	built, err := a.build(ctx, f, specs, f.piles)
	if err != nil {
		return lineup.Player{}, err
	}
	return built[0], built[0].Err
}

// leftOut warns of a player that takes no part, with the first line of why.
func leftOut(why error) tournament.Warning {
	first, _, _ := strings.Cut(why.Error(), "\n")
	return tournament.Warning{Kind: "left-out", Text: "Left out, and not scored: " + strings.TrimSuffix(first, ":") +
		"."}
}

// closeLineup ends the bots, and adds a failure in that to a command's error.
func (f *flags) closeLineup(err *error) {
	*err = errors.Join(*err, failed(f.lineup.Close()))
	ranToTheEnd := *err == nil || errors.Is(*err, errVerdict)
	if ranToTheEnd && f.lineup.Unlogged() {
		fmt.Fprintln(f.cmd.ErrOrStderr(), "A bot printed more than is shown here. To read it all, add --logs DIR.")
	}
}
