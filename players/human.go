package players

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/nim"
)

// longestLine is how much of a typed line is kept.
const longestLine = 4096

// Human asks a person for each move: a row, counted from 1, and a number of
// sticks, on one line or two, or "take 3 from row 2". It asks again until the move is legal.
//
// It never reads past the end of a line, so Humans and other prompts can share
// one input.
type Human struct {
	// Command, if set, is offered each line that is not numbers or "quit", in
	// lower case. If it reports the line as handled, Human asks again. An
	// error ends the move with that error.
	Command func(line string, state []int) (handled bool, err error)

	// SkipRow asks for the number of sticks alone where there is only one pile.
	SkipRow bool

	name  string
	in    io.Reader
	out   io.Writer
	rules nim.Rules
	err   error
}

// NewHuman returns a Human who reads from in and is prompted on out.
func NewHuman(name string, in io.Reader, out io.Writer) *Human {
	return &Human{name: name, in: in, out: out}
}

// Name returns the name given to [NewHuman].
func (h *Human) Name() string { return h.name }

// IsPerson implements [Person].
func (*Human) IsPerson() bool { return true }

// Prepare implements [Preparer].
func (h *Human) Prepare(_ context.Context, game Game) error {
	h.rules = game.Rules
	return nil
}

// Move implements [NimPlayer]. It returns nil if the person quits.
func (h *Human) Move(state []int) []int {
	next, err := h.MoveContext(context.Background(), state)
	h.err = err
	return next
}

// Err implements [Failer].
func (h *Human) Err() error { return h.err }

// MoveContext implements [ContextMover]. It returns [ErrQuit] on "quit" and at
// the end of input. It notices a cancelled ctx between lines.
func (h *Human) MoveContext(ctx context.Context, state []int) ([]int, error) {
	if h.rules.Over(state) {
		return slices.Clone(state), nil
	}
	var row []int // holds a row that was typed on a line of its own
	for ctx.Err() == nil {
		prompt := h.name + " to move (row count): "
		if h.SkipRow && len(state) == 1 {
			prompt = h.name + " to move (count): "
			row = []int{1}
		} else if row != nil {
			prompt = fmt.Sprintf("How many from row %d? ", row[0])
		}
		line, err := h.Ask(prompt)
		line = strings.ToLower(line)
		if err != nil || line == "quit" || line == "q" || line == "exit" {
			return nil, errors.Join(ErrQuit, err)
		}
		if line == "" {
			continue
		}
		numbers := parseMove(line)
		if len(numbers) == 1 {
			numbers = append(row, numbers...)
		}
		row = nil
		var problem error
		switch len(numbers) {
		case 1:
			problem = h.rules.CheckMove(state, nim.Move{Pile: numbers[0] - 1, Take: h.rules.NthTake(0)})
			if problem == nil {
				row = numbers
			}
		case 2:
			var next []int
			next, problem = h.rules.Apply(state, nim.Move{Pile: numbers[0] - 1, Take: numbers[1]})
			if problem == nil {
				return next, nil
			}
		default:
			handled, err := h.command(line, state)
			if err != nil {
				return nil, err
			} else if !handled {
				problem = fmt.Errorf("%.40q is not a move: type a row and a count, such as %d %d, or quit", line,
					largest(state)+1, h.rules.NthTake(0))
			}
		}
		if problem != nil {
			fmt.Fprintln(h.out, problem)
		}
	}
	return nil, ctx.Err()
}

func (h *Human) command(line string, state []int) (bool, error) {
	if h.Command == nil {
		return false, nil
	}
	return h.Command(line, state)
}

// Ask shows a prompt and returns the next line without the space around it.
// At the end of input it returns [io.EOF].
func (h *Human) Ask(prompt string) (string, error) {
	fmt.Fprint(h.out, prompt)
	var line []byte
	var b [1]byte
	for {
		if _, err := io.ReadFull(h.in, b[:]); err != nil && len(line) == 0 {
			fmt.Fprintln(h.out)
			return "", err
		} else if err != nil || b[0] == '\n' {
			return strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff")), nil
		}
		if len(line) < longestLine {
			line = append(line, b[0])
		}
	}
}

var spokenMove = regexp.MustCompile(`^(?:take\s+)?(\d+)(?:\s+sticks?)?\s+from\s+(?:(?:row|pile)\s*)?(\d+)\.?$`)

// parseMove returns the numbers on a line, the row first, or nil if it has anything else.
func parseMove(line string) []int {
	line = spokenMove.ReplaceAllString(line, "$2 $1")
	var numbers []int
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		n, err := strconv.Atoi(field)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
