package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/lineup"
	"github.com/nimarena/nimarena/cmd/internal/progress"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// parseSpecs reads PLAYER arguments, and refuses built-ins that cannot play these starts.
func (f *flags) parseSpecs(ctx context.Context, args []string, starts ...[]int) ([]lineup.Spec, error) {
	specs := make([]lineup.Spec, len(args))
	for i, arg := range args {
		var err error
		if specs[i], err = lineup.Parse(arg); err != nil {
			return nil, err
		}
		if err := specs[i].Refusal(ctx, f.rules, starts...); err != nil {
			return nil, err
		}
	}
	return specs, nil
}

// build returns each player, or why it cannot play.
func (a *app) build(ctx context.Context, f *flags, specs []lineup.Spec) ([]tournament.Entrant, []error, error) {
	defer progress.Start(a.bars(), "bots built", func() (int, int) { return f.lineup.Built(), len(specs) })()
	entrants, failures, err := f.lineup.Build(ctx, specs)
	if errors.Is(err, external.ErrNoSandbox) {
		err = failed(fmt.Errorf("--sandbox: %w", err))
	}
	for i, failure := range failures {
		if errors.Is(failure, external.ErrNoToolchain) {
			failures[i] = failed(fmt.Errorf("%s cannot be run: %w", specs[i].Text, failure))
		} else if errors.As(failure, new(*external.BuildError)) {
			failures[i] = failed(failure)
		}
	}
	return entrants, failures, err
}

// onePlayer builds the player of a command that has just one.
func (a *app) onePlayer(ctx context.Context, f *flags, arg string) (tournament.Entrant, error) {
	specs, err := f.parseSpecs(ctx, []string{arg}, f.piles)
	if err != nil {
		return tournament.Entrant{}, err
	}
	entrants, failures, err := a.build(ctx, f, specs)
	if err != nil {
		return tournament.Entrant{}, err
	}
	return entrants[0], failures[0]
}

// leftOut warns of a player that takes no part, with the first line of why.
func leftOut(why error) tournament.Warning {
	first, _, _ := strings.Cut(why.Error(), "\n")
	return tournament.Warning{Kind: "left-out", Text: "Left out, and not scored: " + strings.TrimSuffix(first, ":") + "."}
}

// closeLineup ends the bots, and adds a failure in that to a command's error.
func (f *flags) closeLineup(err *error) { *err = errors.Join(*err, failed(f.lineup.Close())) }
