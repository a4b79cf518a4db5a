package cli

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/internal/console"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

const promptHelp = "At the prompt, type a row and a count, or hint, why, undo, help or quit.\n" +
	"Add --web to play in your browser."

type playFlags struct {
	Flags
	second bool
	web    bool
	port   int
}

func newPlayFlags(cmd *cobra.Command) *playFlags {
	f := &playFlags{Flags: Flags{Cmd: cmd}}
	f.AddBoard()
	f.AddSeed()
	cmd.Flags().BoolVar(&f.second, "second", false, "let the computer move first")
	f.addWeb()
	return f
}

func (f *playFlags) config(a *app) coach.Config {
	return coach.Config{
		Rules: f.Rules, Start: f.Piles, Second: f.second, Seed: f.Seed, MoveTime: f.MoveTime,
		Warn: func(err error) { a.Notef("Warning: %v", err) },
	}
}

// playCommand returns nimarena play.
func playCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [PLAYER] [piles...]",
		Short: "Play against a computer, with a coach",
		Long: "Play against a computer, with a coach, and get a review after the game.\n" + promptHelp + "\n\n" +
			PlayerHelp,
		Example: `  nimarena play --level easy
  nimarena play bot.py --second
  nimarena play --level perfect 21 --max-take 3
  nimarena play --web bot.py old.py`,
	}
	f := newPlayFlags(cmd)
	f.AddBots()
	var opponent string
	command.Define(cmd, &opponent, "level", "LEVEL", "medium", parseLevel,
		"the opponent, if no PLAYER is given: easy, medium, hard or perfect")
	// The flag exists.
	_ = cmd.RegisterFlagCompletionFunc("level", cobra.FixedCompletions([]string{"easy", "medium", "hard", "perfect"},
		cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		named, err := command.TakePiles(cmd, args)
		switch {
		case err != nil:
			return err
		case len(named) == 0:
			named = []string{opponent}
		case cmd.Flags().Changed("level"):
			return errors.New("--level chooses the opponent: give either that or a PLAYER")
		case len(named) > 1 && !f.web:
			return errors.New("give one PLAYER; with --web you can give several, and choose on the page")
		}
		return playAgainst(cmd.Context(), a, f, named...)
	}
	return cmd
}

// HumanVs returns the preset in which a person plays a built-in player.
func HumanVs(opponent string) command.Program {
	return func(a *command.App) *cobra.Command { return humanVs(&app{a}, opponent) }
}

func humanVs(a *app, opponent string) *cobra.Command {
	name := "human-vs-" + opponent
	cmd := &cobra.Command{
		Use:     name + " [piles...]",
		Long:    "Play Nim against the built-in player " + opponent + ".\n" + promptHelp,
		Example: "  " + name + "\n  " + name + " 3 4 5 --second",
	}
	f := newPlayFlags(cmd)
	player := &opponent
	if opponent == "myplayer" {
		player = f.AddStandIn()
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := PresetPiles(cmd, args, &f.Piles); err != nil {
			return err
		}
		return playAgainst(cmd.Context(), a, f, *player)
	}
	return cmd
}

// HumanVsHuman is the preset for two people.
func HumanVsHuman(shared *command.App) *cobra.Command {
	a := &app{shared}
	cmd := &cobra.Command{
		Use:  "human-vs-human",
		Long: "Play Nim against another person. It asks for your names and the board.\n" + promptHelp,
		Args: command.Arguments(0, 0),
	}
	f := &playFlags{Flags: Flags{Cmd: cmd}}
	f.Piles, f.Seed = []int{3, 3, 3}, rand.Uint64()
	f.AddRules()
	f.addWeb()
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := f.Rules.Validate(); err != nil {
			return err
		}
		if f.web {
			return serve(cmd.Context(), a, f, nil)
		}
		return runSession(cmd.Context(), a, f.config(a))
	}
	return cmd
}

func playAgainst(ctx context.Context, a *app, f *playFlags, named ...string) (err error) {
	if f.web {
		return serve(ctx, a, f, named)
	}
	defer f.CloseLineup(&err)
	cfg := f.config(a)
	cfg.Computer, err = opponent(ctx, a, f, named[0])
	if err != nil {
		return err
	}
	if !f.Cmd.Flags().Changed("seed") {
		a.Notef("Seed %d.", f.Seed)
	}
	return runSession(ctx, a, cfg)
}

// opponent builds a PLAYER, and passes on what its user should know.
func opponent(ctx context.Context, a *app, f *playFlags, arg string) (tournament.Entrant, error) {
	player, err := a.OnePlayer(ctx, &f.Flags, arg)
	passOnWarnings(a, player)
	player.Name = prose.SafeName(player.Name)
	return player.Entrant, err
}

func passOnWarnings(a *app, player lineup.Player) {
	for _, w := range player.Warnings {
		a.Notef("%s\n", prose.Wrap("Note: "+w.Text, 80))
	}
}

func runSession(ctx context.Context, a *app, cfg coach.Config) error {
	s := console.Session{Config: cfg, In: a.In, Out: a.Out, Terminal: a.OutIsTerminal}
	s.Colour = s.Terminal && os.Getenv("NO_COLOR") == ""
	if command.IsTerminal(a.In) {
		s.Keyboard, _ = a.In.(*os.File)
	}
	err := s.Run(ctx)
	if errors.Is(err, console.ErrInterrupted) {
		return command.ErrInterrupted
	}
	return command.Failed(err)
}
