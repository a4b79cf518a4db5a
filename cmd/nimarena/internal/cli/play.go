package cli

import (
	"context"
	"errors"
	"sync"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/internal/play"
	"github.com/nimarena/nimarena/cmd/internal/web"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

func (a *app) play() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [PLAYER] [piles...]",
		Short: "Play against a computer, with a coach",
		Long: "Play against a computer, with a coach, and get a review after the game.\n" + play.Help + "\n\n" +
			playerHelp,
		Example: `  nimarena play --level easy
  nimarena play bot.py --second
  nimarena play --level perfect 21 --max-take 3
  nimarena play --web bot.py old.py`,
	}

	f := &Flags{Cmd: cmd}
	f.addBoard()
	f.addSeed()
	f.addBots()

	var where play.Flags
	where.Add(cmd)
	where.AddSecond()

	var level play.Opponent
	command.Define(cmd, &level, "level", "LEVEL", "medium", play.ParseLevel,
		"the opponent, if no PLAYER is given: easy, medium, hard or perfect")
	_ = cmd.RegisterFlagCompletionFunc("level", // The flag exists.
		cobra.FixedCompletions([]string{"easy", "medium", "hard", "perfect"}, cobra.ShellCompDirectiveNoFileComp))

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		named, err := command.TakePiles(cmd, args)
		switch {
		case err != nil:
			return err
		case len(named) > 0 && cmd.Flags().Changed("level"):
			return errors.New("--level chooses the opponent: give either that or a PLAYER")
		case len(named) > 1 && !where.Web:
			return errors.New("give one PLAYER; with --web you can give several, and choose on the page")
		}
		if err := f.Rules.ValidateStart(f.Piles); err != nil {
			return err
		}

		defer f.closeLineup(&err)
		opponents := []play.Opponent{level}
		if len(named) > 0 {
			bots := &ownBots{app: a, flags: f, names: map[string]int{}}
			if opponents, err = bots.opponents(cmd.Context(), named); err != nil {
				return err
			}
		}

		cfg := coach.Config{Rules: f.Rules, Start: f.Piles, Seed: f.Seed, MoveTime: f.MoveTime}
		return where.Play(cmd.Context(), a.App, cfg, opponents...)
	}
	return cmd
}

// ownBots builds the PLAYERs that were named, anew for each game, since their files may have changed.
type ownBots struct {
	app   *app
	flags *Flags
	names map[string]int // how many players have each name

	building sync.Mutex
}

// opponents builds each PLAYER once, so that one that cannot play is reported at the start.
func (b *ownBots) opponents(ctx context.Context, args []string) (all []play.Opponent, err error) {
	for _, arg := range args {
		player, err := b.app.onePlayer(ctx, b.flags, arg)
		b.passOnWarnings(player)
		if err != nil {
			return nil, err
		}

		opponent := play.OwnBot(prose.SafeName(player.Name)+" ("+prose.SafeName(arg)+")", b.loader(arg, player.Entrant))
		isPlainBuiltin := player.Spec.IsBuiltin() && player.Name == player.New().Name()
		if isPlainBuiltin {
			opponent = play.Builtin(player.New)
		}
		all = append(all, opponent)
	}
	return all, nil
}

// loader returns the function that builds a PLAYER again. It repeats the warnings only if the files have changed.
func (b *ownBots) loader(arg string, first tournament.Entrant) web.Loader {
	b.names[first.Name]++
	latest := first.ID

	return func(ctx context.Context, rules nim.Rules, start []int) (tournament.Entrant, error) {
		b.building.Lock()
		defer b.building.Unlock()

		player, err := b.app.onePlayer(ctx, b.flags, arg)
		if err != nil {
			return tournament.Entrant{}, err
		}
		if player.ID != latest {
			latest = player.ID
			b.passOnWarnings(player)
		}

		if b.names[first.Name] > 1 {
			player.Name += " (" + arg + ")"
		}
		return player.Entrant, player.Spec.CheckCanPlay(ctx, rules, start)
	}
}

func (b *ownBots) passOnWarnings(player lineup.Player) {
	for _, w := range player.Warnings {
		b.app.Notef("%s\n", prose.Wrap("Note: "+w.Text, 80))
	}
}
