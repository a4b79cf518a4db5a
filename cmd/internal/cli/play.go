package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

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
	flags
	second bool
}

func newPlayFlags(cmd *cobra.Command) *playFlags {
	f := &playFlags{flags: flags{cmd: cmd}}
	f.addBoard()
	f.addSeed()
	cmd.Flags().BoolVar(&f.second, "second", false, "let the computer move first")
	return f
}

func (a *app) play() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [PLAYER]",
		Short: "Play against a computer, with a coach",
		Long: "Play against a computer, with a coach, and get a review after the game.\n" + promptHelp + "\n\n" +
			playerHelp,
		Example: "  nimarena play --level easy\n  nimarena play bot.py --second\n  nimarena play --level perfect " +
			"--piles 21 --max-take 3",
		Args: arguments(0, 1),
	}
	f := newPlayFlags(cmd)
	f.addBots()
	var opponent string
	define(cmd, &opponent, "level", "LEVEL", "medium", parseLevel,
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
		return a.playAgainst(cmd.Context(), f, opponent)
	}
	return cmd
}

func (a *app) humanVs(opponent string) *cobra.Command {
	name := "human-vs-" + opponent
	cmd := &cobra.Command{
		Use:     name + " [piles...]",
		Long:    "Play Nim against the built-in player " + opponent + ".\n" + promptHelp,
		Example: "  " + name + "\n  " + name + " 3 4 5 --second",
	}
	f := newPlayFlags(cmd)
	player := &opponent
	if opponent == "myplayer" {
		player = f.addStandIn()
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := presetPiles(cmd, args, &f.piles); err != nil {
			return err
		}
		return a.playAgainst(cmd.Context(), f, *player)
	}
	return cmd
}

func (a *app) humanVsHuman() *cobra.Command {
	cmd := &cobra.Command{
		Use:  "human-vs-human",
		Long: "Play Nim against another person. It asks for your names and the board.\n" + promptHelp,
		Args: arguments(0, 0),
	}
	f := &flags{cmd: cmd}
	f.addRules()
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return failed(a.session(f).Run(cmd.Context())) }
	return cmd
}

func (a *app) playAgainst(ctx context.Context, f *playFlags, opponent string) (err error) {
	defer f.closeLineup(&err)
	s := a.session(&f.flags)
	player, err := a.onePlayer(ctx, &f.flags, opponent)
	if err != nil {
		return err
	}
	for _, w := range player.Warnings {
		a.notef("%s\n", prose.Wrap("Note: "+w.Text, 80))
	}
	s.Opponent = player.Entrant
	s.Second, s.Opponent.Name = f.second, plain.Name(s.Opponent.Name)
	if !f.cmd.Flags().Changed("seed") {
		a.notef("Seed %d.", f.seed)
	}
	return failed(s.Run(ctx))
}

func (a *app) session(f *flags) *console.Session {
	var keyboard *os.File
	if isTerminal(a.in) {
		keyboard, _ = a.in.(*os.File)
	}
	return &console.Session{
		In: a.in, Out: a.out, Keyboard: keyboard, Terminal: a.outIsTerminal, Colour: a.outIsTerminal &&
			os.Getenv("NO_COLOR") == "",
		Rules: f.rules, Piles: f.piles, Seed: f.seed, MoveTime: f.moveTime,
	}
}
