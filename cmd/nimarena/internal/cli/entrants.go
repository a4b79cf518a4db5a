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

// ParseSpecs reads PLAYER arguments. It refuses starts that the rules do not allow, and built-ins
// that cannot play them.
func (f *Flags) ParseSpecs(ctx context.Context, args []string, starts ...[]int) ([]lineup.Spec, error) {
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
		if err := specs[i].Refusal(ctx, f.Rules, starts...); err != nil {
			return nil, err
		}
	}
	return specs, nil
}

// Build returns each player. Those that cannot play have an Err.
func (a *app) Build(ctx context.Context, f *Flags, specs []lineup.Spec, start []int) ([]lineup.Player, error) {
	defer startProgress(a.Bars(), "bots built", func() (int, int) { return f.Lineup.Built(), len(specs) })()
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

// OnePlayer builds the player of a command that has just one.
func (a *app) OnePlayer(ctx context.Context, f *Flags, arg string) (lineup.Player, error) {
	specs, err := f.ParseSpecs(ctx, []string{arg}, f.Piles)
	if err != nil {
		return lineup.Player{}, err
	}
	built, err := a.Build(ctx, f, specs, f.Piles)
	if err != nil {
		return lineup.Player{}, err
	}
	return built[0], built[0].Err
}

// LeftOut warns of a player that takes no part, with the first line of why.
func LeftOut(why error) tournament.Warning {
	first, _, _ := strings.Cut(why.Error(), "\n")
	text := "Left out, and not scored: " + strings.TrimSuffix(first, ":") + "."
	return tournament.Warning{Kind: "left-out", Text: text}
}

// CloseLineup ends the bots, and adds a failure in that to a command's error.
func (f *Flags) CloseLineup(err *error) {
	*err = errors.Join(*err, command.Failed(f.Lineup.Close()))
	ranToTheEnd := *err == nil || errors.Is(*err, command.ErrVerdict)
	if ranToTheEnd && f.Lineup.Unlogged() {
		fmt.Fprintln(f.Cmd.ErrOrStderr(), "A bot printed more than is shown here. To read it all, add --logs DIR.")
	}
}

// PlayerHelp says what may stand for a PLAYER.
const PlayerHelp = `A PLAYER is a built-in name, with options if you like (mcts:sims=500; see
nimarena players); a .go, .py, .java or .js file; an executable; or
"cmd:ruby bot.rb". LABEL=PLAYER renames it.`

// completePlayers offers the built-in names, and files once no name fits.
func completePlayers(_ *cobra.Command, _ []string, typed string) (names []cobra.Completion,
	_ cobra.ShellCompDirective) {
	for _, b := range players.Roster() {
		if strings.HasPrefix(b.Name, strings.ToLower(typed)) {
			names = append(names, cobra.CompletionWithDesc(b.Name, b.About))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
