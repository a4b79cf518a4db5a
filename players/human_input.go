package players

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/nim"
)

// maxLineLength is how much of a typed line is kept.
const maxLineLength = 4096

// askMove asks until the person makes a legal move, and returns the state after it.
func (h *Human) askMove(ctx context.Context, state []int) ([]int, error) {
	var row []int // holds a row that was typed on a line of its own

	for ctx.Err() == nil {
		prompt := h.Name() + " to move. Which row, and how many sticks? "
		if h.SkipRow && len(state) == 1 {
			prompt = h.Name() + " to move. How many sticks? "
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
		case 1: // a row alone, which must allow some move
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
			}
			if !handled {
				problem = fmt.Errorf("%.40q is not a move: type a row and a number of sticks, such as %d %d, or quit",
					line, largest(state)+1, h.rules.NthTake(0))
			}
		}

		if problem != nil {
			fmt.Fprintln(h.output(), problem)
		}
	}
	return nil, ctx.Err()
}

func (h *Human) command(line string, state []int) (handled bool, err error) {
	if h.Command == nil {
		return false, nil
	}
	return h.Command(line, state)
}

// Ask shows a prompt and returns the next line without the space around it.
// At the end of input it returns [io.EOF].
func (h *Human) Ask(prompt string) (string, error) {
	fmt.Fprint(h.output(), prompt)

	// Reading a byte at a time leaves the next line for whoever shares the input.
	var line []byte
	var b [1]byte
	for {
		_, err := io.ReadFull(h.input(), b[:])
		if err != nil && len(line) == 0 {
			fmt.Fprintln(h.output())
			return "", err
		}
		if err != nil || b[0] == '\n' {
			return strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff")), nil
		}

		if len(line) < maxLineLength {
			line = append(line, b[0])
		}
	}
}

// spokenMove matches a move in words, such as "take 3 sticks from row 2".
var spokenMove = regexp.MustCompile(`^(?:take\s+)?(\d+)(?:\s+sticks?)?\s+from\s+(?:(?:row|pile)\s*)?(\d+)\.?$`)

// parseMove returns the numbers on a line, the row first, or nil if the line has anything else.
func parseMove(line string) []int {
	line = spokenMove.ReplaceAllString(line, "$2 $1")
	isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }

	var numbers []int
	for field := range strings.FieldsFuncSeq(line, isSeparator) {
		n, err := strconv.Atoi(field)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
