package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// parseSpecs reads PLAYER arguments. It refuses starts that the rules do not allow, and built-ins
// that cannot play them.
func (f *Flags) parseSpecs(ctx context.Context, args []string, starts ...[]int) ([]lineup.Spec, error) {
	for _, start := range starts {
		if err := f.Rules.ValidateStart(start); err != nil {
			return nil, err
		}
	}

	specs := make([]lineup.Spec, len(args))
	for i, arg := range args {
		var err error
		specs[i], err = lineup.Parse(arg)
		if err != nil {
			return nil, err
		}
		if err := specs[i].CheckCanPlay(ctx, f.Rules, starts...); err != nil {
			return nil, err
		}
	}
	return specs, nil
}

// buildPlayers builds a player for each spec. A player that cannot play has its Err set.
func (a *app) buildPlayers(ctx context.Context, f *Flags, specs []lineup.Spec, start []int) ([]lineup.Player, error) {
	stop := startProgress(a.Bars(), "bots built", func() (int, int) { return f.Lineup.Built(), len(specs) })
	defer stop()

	f.Lineup.Options.Game = &players.Game{Rules: f.Rules, Start: start}
	built, err := f.Lineup.Build(ctx, specs)
	for i, p := range built {
		if errors.Is(p.Err, external.ErrNoToolchain) || errors.Is(p.Err, players.ErrMachine) {
			built[i].Err = command.Failed(fmt.Errorf("%s cannot be run: %w",
				cmp.Or(specs[i].Label, specs[i].Text), p.Err))
		} else if errors.As(p.Err, new(*external.BuildError)) {
			built[i].Err = command.Failed(p.Err)
		}
	}
	return built, err
}

// onePlayer builds the player of a command that has just one.
func (a *app) onePlayer(ctx context.Context, f *Flags, arg string) (lineup.Player, error) {
	specs, err := f.parseSpecs(ctx, []string{arg}, f.Piles)
	if err != nil {
		return lineup.Player{}, err
	}
	built, err := a.buildPlayers(ctx, f, specs, f.Piles)
	if err != nil {
		return lineup.Player{}, err
	}
	return built[0], built[0].Err
}

// leftOut returns the warning for a player that cannot take part. It quotes the first line of the error.
func leftOut(why error) tournament.Warning {
	first, _, _ := strings.Cut(why.Error(), "\n")
	text := "Left out, and not scored: " + strings.TrimSuffix(first, ":") + "."
	return tournament.Warning{Kind: "left-out", Text: text}
}

// closeLineup stops the bots. If that fails, it adds the failure to the command's error.
func (f *Flags) closeLineup(err *error) {
	*err = errors.Join(*err, command.Failed(f.Lineup.Close()))
	ranToTheEnd := *err == nil || errors.Is(*err, command.ErrVerdict)
	if ranToTheEnd && f.Lineup.Unlogged() {
		fmt.Fprintln(f.Cmd.ErrOrStderr(), "To read everything that a bot printed, add --logs DIR.")
	}
}

// playerHelp says what may stand for a PLAYER.
const playerHelp = `A PLAYER is a built-in name, with options if you like (mcts:sims=500; see
nimarena players); a .go, .py, .java or .js file; an executable; or
"cmd:ruby bot.rb". LABEL=PLAYER renames it.`

// completePlayers offers the built-in names, and files once no name fits.
func completePlayers(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, b := range players.Roster() {
		if strings.HasPrefix(b.Name, strings.ToLower(typed)) {
			names = append(names, cobra.CompletionWithDesc(b.Name, b.About))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
