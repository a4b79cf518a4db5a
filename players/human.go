package players

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/nimarena/nimarena/nim"
)

// Human lets a person play. It shows the board, the opponent's moves and the result,
// and asks for each move until the move is legal.
//
// The person types a row, counted from 1, and a number of sticks. The two numbers may be
// on one line or two. "take 3 from row 2" works too, and "quit" abandons the game.
//
// Human never reads past the end of a line, so Humans and other prompts can share one input.
// The zero Human is called "Human", and uses the standard input and output.
type Human struct {
	// Quiet shows only the prompts, for a program that draws the game itself.
	Quiet bool

	// SkipRow asks for the number of sticks alone where there is only one pile.
	SkipRow bool

	// Command, if set, is offered each line that is not numbers or "quit", in
	// lower case. If it reports the line as handled, Human asks again. An
	// error ends the move with that error.
	Command func(line string, state []int) (handled bool, err error)

	name  string
	in    io.Reader
	out   io.Writer
	rules nim.Rules
	seen  []int // the position before the opponent's move, if that is known
	err   error // of the latest Move
}

// NewHuman returns a Human who reads from in and is shown the game on out.
func NewHuman(name string, in io.Reader, out io.Writer) *Human {
	return &Human{name: name, in: in, out: out}
}

// Name returns the name given to [NewHuman].
func (h *Human) Name() string { return cmp.Or(h.name, "Human") }

// IsPerson implements [Person].
func (*Human) IsPerson() bool { return true }

// Prepare implements [Preparer]. It announces the game.
func (h *Human) Prepare(_ context.Context, game Game) error {
	h.rules = game.Rules
	h.seen = slices.Clone(game.Start)
	h.show("%s starts a game of %v.\n", h.Name(), h.rules)
	return nil
}

// Move implements [NimPlayer]. It returns nil if the person quits.
func (h *Human) Move(state []int) []int {
	next, err := h.MoveContext(context.Background(), state)
	h.err = err
	return next
}

// Err returns why the latest Move returned nil. It lets a person quit
// through a wrapper that calls Move and not MoveContext.
func (h *Human) Err() error { return h.err }

// MoveContext implements [ContextMover]. It returns [ErrQuit] on "quit" and at
// the end of input. It notices a cancelled ctx between lines.
func (h *Human) MoveContext(ctx context.Context, state []int) ([]int, error) {
	if h.rules.Over(state) {
		return slices.Clone(state), nil
	}

	h.showOpponentsMove(state)
	h.show("\n%v\n", nim.NewBoardOf(state...))

	next, err := h.askMove(ctx, state)
	h.seen = slices.Clone(next)
	return next, err
}

// GameOver implements [Listener]. It shows how the game ended.
func (h *Human) GameOver(won bool, state []int) {
	h.showOpponentsMove(state)
	h.seen = nil

	switch finished := h.rules.Over(state); {
	case won && finished:
		h.show("%s wins!\n\n", h.Name())
	case won:
		h.show("%s wins, because the opponent did not make a legal move.\n\n", h.Name())
	default:
		h.show("%s loses.\n\n", h.Name())
	}
}

// showOpponentsMove shows the move that led to state, if the opponent has just made one.
func (h *Human) showOpponentsMove(state []int) {
	if move, err := h.rules.Check(h.seen, state); err == nil {
		h.show("The opponent takes %d from row %d.\n", move.Take, move.Pile+1)
	}
}

// show writes what a quiet Human leaves out.
func (h *Human) show(format string, args ...any) {
	if !h.Quiet {
		fmt.Fprintf(h.output(), format, args...)
	}
}

func (h *Human) input() io.Reader {
	if h.in == nil {
		return os.Stdin
	}
	return h.in
}

func (h *Human) output() io.Writer {
	if h.out == nil {
		return os.Stdout
	}
	return h.out
}
