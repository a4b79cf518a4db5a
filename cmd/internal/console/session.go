// Package console runs games for people at a terminal, with a coach at the prompt.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

const you = "You"

// A Session is one or more games between the same two players.
type Session struct {
	In       io.Reader
	Out      io.Writer
	Typed    bool // In is a terminal, which shows what is typed
	Terminal bool // Out is one
	Colour   bool

	Rules    nim.Rules
	Seed     uint64
	MoveTime time.Duration

	// With no Opponent, two people play, and are asked for their names and the board.
	Opponent tournament.Entrant
	Piles    []int
	Second   bool // the person moves second

	prompter *players.Human
	names    [2]string // by seat
	wins     [2]int
	rounds   []int // of each finished game
}

// Run plays until the people leave, and then sums up.
func (s *Session) Run(ctx context.Context) error {
	s.In = &input{ctx: ctx, from: s.In, echo: s.Out, typed: s.Typed}
	s.prompter = players.NewHuman("", s.In, s.Out)
	s.printf("This is %v.\nType a row and a count, such as 2 1, or: hint, why, undo, help, quit.\n", s.Rules)
	err := s.playGames(ctx)
	s.summary()
	if errors.Is(err, io.EOF) || errors.Is(err, players.ErrQuit) {
		err = nil
	}
	return errors.Join(err, ctx.Err())
}

func (s *Session) playGames(ctx context.Context) error {
	if err := s.meet(); err != nil {
		return err
	}
	for again := true; again; {
		start, err := s.board()
		if err != nil {
			return err
		}
		game, err := s.play(ctx, start)
		if err != nil {
			return err
		}
		if game.Winner == tournament.Nobody {
			s.printf("The game is abandoned: nobody wins.\n")
			return nil
		}
		s.wins[game.Winner]++
		s.rounds = append(s.rounds, len(game.Moves))
		s.announce(game)
		again, err = s.askAgain()
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) twoPeople() bool { return s.Opponent.New == nil }

// person returns the person's seat in a game against a computer.
func (s *Session) person() int {
	if s.Second {
		return 1
	}
	return 0
}

func (s *Session) meet() error {
	taken := map[string]bool{}
	if !s.twoPeople() {
		s.names[s.person()] = plain.Unique(you, taken)
		s.names[1-s.person()] = plain.Unique(s.Opponent.Name, taken)
		return nil
	}
	s.names = [2]string{"Player 1", "Player 2"}
	for i, fallback := range s.names {
		name, err := s.prompter.Ask(fallback + ", what is your name? ")
		if err != nil {
			return err
		}
		name = plain.Name(name)
		if name == "" {
			name = fallback
		}
		s.names[i] = plain.Unique(name, taken)
	}
	return nil
}

func (s *Session) board() ([]int, error) {
	if !s.twoPeople() {
		return s.Piles, nil
	}
	for {
		line, err := s.ask("How many sticks in each of the three rows? ")
		if err != nil {
			return nil, err
		}
		piles, err := nim.ParsePiles(line)
		if err == nil && len(piles) == 1 {
			return nim.NewBoard(piles[0]).State(), nil
		}
		s.printf("%.40q is not a number of sticks: type one number from 1 to %d.\n", line, nim.MaxPileSize)
	}
}

func (s *Session) askAgain() (bool, error) {
	for {
		line, err := s.ask("\nPlay again? (y/n) ")
		switch {
		case err != nil || line == "n" || line == "no":
			return false, err
		case line == "y" || line == "yes":
			return true, nil
		}
		s.printf("Please answer yes or no.\n")
	}
}

func (s *Session) ask(prompt string) (string, error) {
	line, err := s.prompter.Ask(prompt)
	line = strings.ToLower(line)
	if line == "quit" {
		err = players.ErrQuit
	}
	return line, err
}

func (s *Session) summary() {
	s.printf("\nGames finished: %d\n", len(s.rounds))
	for seat, name := range s.names {
		s.printf("%s: %s\n", name, prose.Count(s.wins[seat], "win"))
	}
	if len(s.rounds) > 0 {
		sum := 0
		for _, n := range s.rounds {
			sum += n
		}
		s.printf("Rounds per game: average %.1f, minimum %d, maximum %d\n", float64(sum)/float64(len(s.rounds)),
			slices.Min(s.rounds), slices.Max(s.rounds))
	}
}

func (s *Session) printf(format string, args ...any) { fmt.Fprintf(s.Out, format, args...) }
