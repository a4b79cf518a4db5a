package play

import (
	"context"
	"errors"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

const help = `  2 3    take 3 sticks from row 2 (2,3 works too, or one number a line)
  hint   a winning move, if there is one
  why    who wins from here, and how to work that out
  undo   take back your last move
  quit   leave the game
`

const keyboardHelp = `You can also type "take 3 from row 2", "board" to see the board, or "restart".
With one pile, type just the count. The up arrow brings back an earlier line.
`

func (s *Session) showMove(seat int, m nim.Move, state []int) {
	s.printf("%s\n", s.Describe(seat, m))
	s.draw(state, m)
}

// resume shows the board, and lets the computer move if it is its turn.
func (s *Session) resume(ctx context.Context) error {
	s.draw(s.game.State(), nim.Move{})
	return s.game.Resume(ctx)
}

// finish plays the game to its end.
func (s *Session) finish(ctx context.Context) error {
	err := s.resume(ctx)
	for err == nil && !s.game.Over() {
		err = s.turn(ctx)
	}
	return err
}

// errNewPosition ends the wait for a move, after an undo or a restart.
var errNewPosition = errors.New("the position has changed")

// turn asks the person to move, and makes the move.
func (s *Session) turn(ctx context.Context) error {
	person := players.NewHuman(s.Names[s.game.ToMove()], s.lines, s.prompts)
	person.Quiet = true
	person.Command = s.command
	person.SkipRow = s.Keyboard != nil
	_ = person.Prepare(ctx, players.Game{Rules: s.Rules}) // It cannot fail.

	state := s.game.State()
	next, err := person.MoveContext(ctx, state)
	if errors.Is(err, errNewPosition) {
		return s.resume(ctx)
	} else if err != nil {
		return err
	}

	m, _ := s.Rules.Check(state, next) // A Human's move is always legal.
	return s.game.Move(m)
}

// command does what a word typed in place of a move asks for.
func (s *Session) command(word string, state []int) (handled bool, err error) {
	switch word {
	case "help", "?":
		s.printf("This is %v.\n%s", s.Rules, help)
		if s.Keyboard != nil {
			s.printf("%s", keyboardHelp)
		}
	case "hint":
		s.hint()
	case "why":
		s.printf("%s\n", explain.Why(s.Rules, state))
	case "board":
		s.draw(state, nim.Move{})
	case "restart":
		s.game = s.series.Next(s.Config)
		return true, errNewPosition
	case "undo":
		if s.undo() {
			return true, errNewPosition
		}
	default:
		return false, nil
	}
	return true, nil
}

func (s *Session) hint() {
	m, ok := s.game.Hint()
	if ok {
		s.printf("Hint: %v. (Type %d %d.)\n", m, m.Pile+1, m.Take)
	} else {
		s.printf("%s\n", coach.NoHint)
	}
}

func (s *Session) undo() bool {
	moves := s.game.Undo()
	if moves == 0 {
		s.printf("There is nothing to undo.\n")
	} else {
		s.printf("Took back %s.\n", prose.Count(moves, "move"))
	}
	return moves > 0
}

// announce prints the result of a finished game, and its review.
func (s *Session) announce() {
	game := s.game.Record()
	switch {
	case game.Forfeit == nil:
		s.printf("%s ", s.game.Ending())
	case game.Forfeit.Output == "":
		s.printf("%s\n", s.game.Ending())
	default:
		s.printf("%s\n%s\n", s.game.Ending(), prose.Indent(game.Forfeit.Output, "  > "))
	}
	s.printf("%s\nRounds: %d\n", s.paint(bold, s.game.Does(game.Winner, "win")+"!"), len(game.Moves))

	var removed [2]int
	for i, m := range game.Moves {
		removed[i%2] += m.Take
	}
	for seat, name := range s.Names {
		s.printf("%s removed %s.\n", name, prose.Count(removed[seat], "stick"))
	}

	if !s.TwoPeople() {
		s.printf("\n%s\n", strings.Join(s.game.Review(), "\n"))
	}
}
