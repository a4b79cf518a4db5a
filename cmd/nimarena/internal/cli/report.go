package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/record"
)

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report FILE",
		Short:   "Check the games in a record, and print its results",
		Example: "  nimarena report games.jsonl\n  nimarena report games.jsonl --html results.html",
		Args:    command.Arguments(1, 1),
	}
	f := &Flags{Cmd: cmd}
	f.addJSON()
	f.bind(&f.Verbose, command.StatisticsHelp)
	f.addHTML()
	html := addEventPage(f)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.checkOutputs(); err != nil {
			return err
		}
		var onGame func(tournament.Game) error
		if f.HTML != "" {
			onGame = html.Add
		}
		event, err := readRecord(cmd.Context(), args[0], onGame)
		if err != nil {
			return err
		}
		writePage := func(r *tournament.Result) error { return html.Write(event.Setup(), r, nil) }
		return showEvent(a, f, event, writePage)
	}
	return cmd
}

func (a *app) replay() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "replay FILE",
		Short:   "Show one game of a record, with each mistake marked",
		Example: "  nimarena replay games.jsonl --game 17",
		Args:    command.Arguments(1, 1),
	}
	var number int
	command.Define(cmd, &number, "game", "N", "1", command.AtLeast(1), "the game's number")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var game tournament.Game
		event, err := readRecord(cmd.Context(), args[0], func(g tournament.Game) error {
			if g.Number == number {
				game = g
			}
			return nil
		})
		if err != nil {
			return err
		}

		done, _ := event.Progress()
		if number > done {
			return fmt.Errorf("there is no game %d: %s has %s", number, args[0], prose.Count(done, "game"))
		}
		rules := event.Setup().Rules
		fmt.Fprintf(a.Out, "This is %v.\n\n%s\n\n", rules, explain.Board(game.Start))
		return command.Failed(coach.WriteGame(cmd.Context(), a.Out, rules, game))
	}
	return cmd
}

func readRecord(ctx context.Context, path string, onGame func(tournament.Game) error) (*tournament.Event, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()

	event, err := record.Read(ctx, f, onGame)
	if errors.Is(err, record.ErrTorn) {
		return nil, fmt.Errorf("%s: %w; to fix it, repeat the run's command with --resume", path, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return event, nil
}
