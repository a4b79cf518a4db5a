// Package play holds the commands in which a person plays: play, and the human presets.
package play

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/console"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
)

const promptHelp = "At the prompt, type a row and a count, or hint, why, undo, help or quit."

// parseLevel returns the PLAYER for a level.
func parseLevel(level string) (string, error) {
	player, ok := map[string]string{
		"easy": "Easy=genius:skill=0.2", "medium": "Medium=genius:skill=0.6", "hard": "Hard=genius:skill=0.9",
		"perfect": "myplayer",
	}[strings.ToLower(level)]
	if !ok {
		return "", errors.New("choose easy, medium, hard or perfect")
	}
	return player, nil
}

type playFlags struct {
	command.Flags
	second bool
}

func newPlayFlags(cmd *cobra.Command) *playFlags {
	f := &playFlags{Flags: command.Flags{Cmd: cmd}}
	f.AddBoard()
	f.AddSeed()
	cmd.Flags().BoolVar(&f.second, "second", false, "let the computer move first")
	return f
}

// Command returns nimarena play.
func Command(a *command.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [PLAYER]",
		Short: "Play against a computer, with a coach",
		Long: "Play against a computer, with a coach, and get a review after the game.\n" + promptHelp + "\n\n" +
			command.PlayerHelp,
		Example: "  nimarena play --level easy\n  nimarena play bot.py --second\n  nimarena play --level perfect " +
			"--piles 21 --max-take 3",
		Args: command.Arguments(0, 1),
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
		if len(args) == 1 {
			opponent = args[0]
			if cmd.Flags().Changed("level") {
				return errors.New("--level chooses the opponent: give either that or a PLAYER")
			}
		}
		return playAgainst(a, cmd.Context(), f, opponent)
	}
	return cmd
}

// HumanVs returns the preset in which a person plays a built-in player.
func HumanVs(opponent string) command.Program {
	return func(a *command.App) *cobra.Command { return humanVs(a, opponent) }
}

func humanVs(a *command.App, opponent string) *cobra.Command {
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
		if err := command.PresetPiles(cmd, args, &f.Piles); err != nil {
			return err
		}
		return playAgainst(a, cmd.Context(), f, *player)
	}
	return cmd
}

// HumanVsHuman is the preset for two people.
func HumanVsHuman(a *command.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:  "human-vs-human",
		Long: "Play Nim against another person. It asks for your names and the board.\n" + promptHelp,
		Args: command.Arguments(0, 0),
	}
	f := &command.Flags{Cmd: cmd}
	f.AddRules()
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return command.Failed(session(a, f).Run(cmd.Context())) }
	return cmd
}

func playAgainst(a *command.App, ctx context.Context, f *playFlags, opponent string) (err error) {
	defer f.CloseLineup(&err)
	s := session(a, &f.Flags)
	player, err := a.OnePlayer(ctx, &f.Flags, opponent)
	if err != nil {
		return err
	}
	for _, w := range player.Warnings {
		a.Notef("%s\n", prose.Wrap("Note: "+w.Text, 80))
	}
	s.Opponent = player.Entrant
	s.Second, s.Opponent.Name = f.second, plain.Name(s.Opponent.Name)
	if !f.Cmd.Flags().Changed("seed") {
		a.Notef("Seed %d.", f.Seed)
	}
	return command.Failed(s.Run(ctx))
}

func session(a *command.App, f *command.Flags) *console.Session {
	var keyboard *os.File
	if command.IsTerminal(a.In) {
		keyboard, _ = a.In.(*os.File)
	}
	return &console.Session{
		In: a.In, Out: a.Out, Keyboard: keyboard, Terminal: a.OutIsTerminal, Colour: a.OutIsTerminal &&
			os.Getenv("NO_COLOR") == "",
		Rules: f.Rules, Piles: f.Piles, Seed: f.Seed, MoveTime: f.MoveTime,
	}
}
