package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// A Session is one or more games between the same two players.
type Session struct {
	In       io.Reader
	Out      io.Writer
	Keyboard *os.File // In, if that is a terminal
	Terminal bool     // whether Out is a terminal
	Colour   bool

	// With no Computer, two people play, and are asked for their names and the board.
	coach.Config

	input   *input
	lines   io.Reader // what the people type
	prompts io.Writer // where the prompts go
	series  coach.Series
	game    *coach.Game
}

// Run plays until the people leave, and then sums up.
func (s *Session) Run(ctx context.Context) error {
	defer s.series.Close()

	s.input = &input{ctx: ctx, from: s.In, echo: s.Out, typed: s.Keyboard != nil}
	s.lines, s.prompts = s.input, s.Out
	if s.Keyboard != nil && s.Terminal {
		editor := newEditor(s.Keyboard, s.input, s.Out)
		s.lines, s.prompts = editor, editor
	}
	s.OnMove = s.showMove

	s.printf("This is %v.\nType a row and a number of sticks, such as 2 %d, or: hint, why, undo, help, quit.\n",
		s.Rules, s.Rules.NthTake(0))
	err := s.playGames(ctx)
	s.summary()
	if hasLeft(err) {
		err = nil
	}
	return cmp.Or(ctx.Err(), s.input.failure, err)
}

func hasLeft(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, players.ErrQuit) }

func (s *Session) playGames(ctx context.Context) error {
	if err := s.askNames(); err != nil {
		return err
	}

	for next := playAgain; next != leave; {
		if next == playAgain {
			if err := s.askBoard(); err != nil {
				return err
			}
			s.game = s.series.Next(s.Config)
		}

		err := s.finish(ctx)
		if hasLeft(err) && s.input.failure == nil {
			s.printf("The game is abandoned: nobody wins.\n")
		}
		if err != nil {
			return err
		}

		s.announce()
		next, err = s.askAgain()
		if err != nil {
			return err
		}
	}
	return nil
}

// A choice is what the people want after a game.
type choice int

const (
	leave choice = iota
	playAgain
	resumeGame // after an undo
)

func (s *Session) askNames() error {
	if !s.TwoPeople() {
		s.SetNames([2]string{coach.You, s.Computer.Name})
		return nil
	}
	s.Names = [2]string{"Player 1", "Player 2"}
	for i, fallback := range s.Names {
		name, err := s.readLine(fallback + ", what is your name? ")
		if err != nil {
			return err
		}
		s.Names[i] = cmp.Or(prose.SafeName(name), fallback)
	}
	s.SetNames(s.Names)
	return nil
}

func (s *Session) askBoard() error {
	if !s.TwoPeople() {
		return nil
	}
	for {
		line, err := s.ask("How many sticks in each of the three rows? ")
		if err != nil {
			return err
		}
		piles, err := nim.ParsePiles(line)
		if err != nil || len(piles) != 1 {
			s.printf("%.40q is not a number of sticks: type one number from 1 to %d.\n", line, nim.MaxPileSize)
			continue
		}

		s.Start = nim.NewBoard(piles[0]).State()
		err = s.Rules.ValidateStart(s.Start)
		if err == nil {
			return nil
		}
		s.printf("%v\n", err)
	}
}

func (s *Session) askAgain() (choice, error) {
	prompt := "Play again? (y/n) "
	if s.Keyboard != nil && s.game.Undoable() > 0 {
		prompt = "Play again? (y/n, or undo) "
	}
	for {
		s.printf("\n")
		line, err := s.ask(prompt)
		switch {
		case err != nil || line == "n" || line == "no":
			return leave, err
		case line == "y" || line == "yes" || line == "restart":
			return playAgain, nil
		case line != "undo":
			s.printf("Please answer yes or no.\n")
		case s.undo():
			return resumeGame, nil
		}
	}
}

func (s *Session) readLine(prompt string) (string, error) {
	return players.NewHuman("", s.lines, s.prompts).Ask(prompt)
}

func (s *Session) ask(prompt string) (string, error) {
	line, err := s.readLine(prompt)
	line = strings.ToLower(line)
	if line == "quit" {
		err = players.ErrQuit
	}
	return line, err
}

func (s *Session) summary() {
	score := s.series.Score()
	s.printf("\nGames finished: %d\n", len(score.Rounds))
	for seat, name := range s.Names {
		s.printf("%s: %s\n", name, prose.Count(score.Wins[s.Side(seat)], "win"))
	}

	if len(score.Rounds) > 0 {
		sum := 0
		for _, n := range score.Rounds {
			sum += n
		}
		s.printf("Rounds per game: average %.1f, minimum %d, maximum %d\n", float64(sum)/float64(len(score.Rounds)),
			slices.Min(score.Rounds), slices.Max(score.Rounds))
	}
}

func (s *Session) printf(format string, args ...any) { fmt.Fprintf(s.Out, format, args...) }
