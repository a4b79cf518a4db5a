package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// A Form says what a bot's answer stands for.
type Form string

// These are the forms. Each is explained in docs/shapes.md.
const (
	Piles     Form = "piles"
	Changed   Form = "changed"
	RowCount  Form = "row,count"
	CountRow  Form = "count,row"
	Row1Count Form = "row1,count"
	RowLeft   Form = "row,left"
	Count     Form = "count"
	Left      Form = "left"
)

// Forms returns all the forms, the most common first.
func Forms() []Form {
	return []Form{Piles, RowCount, Row1Count, CountRow, RowLeft, Count, Left, Changed}
}

// OnePile reports whether the form can only describe a move on a single pile.
func (f Form) OnePile() bool { return f == Count || f == Left }

// An Answer is what follows the request number in a move line. If the bot has no standard move, its
// adapter adds " ; " and the piles as the bot left them.
type Answer []byte

// Read returns the state that the answer leads to. Whether that is legal is for the referee to say.
func (a Answer) Read(form Form, state []int) ([]int, error) {
	value, after := []byte(a), []byte(a)
	i := bytes.LastIndexByte(a, ';')
	if i >= 0 {
		value, after = bytes.TrimSpace(a[:i]), bytes.TrimSpace(a[i+1:])
	}
	if form == Changed {
		value = after
	}

	numbers, err := parseNumbers(value, len(state))
	if err != nil || form == Piles || form == Changed {
		return numbers, err
	}

	want := strings.Count(string(form), ",") + 1
	if len(numbers) != want {
		return nil, badAnswer("it returned [%.100s], but an answer of the form %s has %s",
			value, form, prose.Count(want, "number"))
	}

	move := form.move(numbers)
	if move.Pile < 0 || move.Pile >= len(state) {
		firstRow := 0
		if form == Row1Count {
			firstRow = 1
		}
		return nil, badAnswer("it returned %.100s as %s, but there is no such row: choose %d to %d",
			value, form, firstRow, firstRow+len(state)-1)
	}

	next := slices.Clone(state)
	next[move.Pile] -= move.Take
	if form == Left || form == RowLeft {
		next[move.Pile] = move.Take
	}
	return next, nil
}

// move picks the row and the amount out of an answer's numbers. For the forms Left and RowLeft, the
// result's Take is the number of sticks that are left.
func (f Form) move(numbers []int) nim.Move {
	switch f {
	case RowCount, RowLeft:
		return nim.Move{Pile: numbers[0], Take: numbers[1]}
	case Row1Count:
		return nim.Move{Pile: numbers[0] - 1, Take: numbers[1]}
	case CountRow:
		return nim.Move{Pile: numbers[1], Take: numbers[0]}
	default:
		return nim.Move{Take: numbers[0]}
	}
}

func parseNumbers(text []byte, expected int) ([]int, error) {
	numbers := make([]int, 0, expected)
	for rest := text; len(rest) > 0; {
		var word []byte
		word, rest = cutWord(rest)
		n, err := strconv.Atoi(string(word))
		if err != nil {
			return nil, notNumbers(text, word, err)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// notNumbers returns the error for an answer that has a word which is not an int.
func notNumbers(text, word []byte, err error) error {
	if errors.Is(err, strconv.ErrRange) {
		return fmt.Errorf("%w in range: %.40s", players.ErrBadAnswer, word)
	}
	err = fmt.Errorf("%w: %.100s", players.ErrBadAnswer, text)
	if slices.Contains([]string{"None", "null", "undefined", "nil"}, string(text)) {
		return &answerError{err, nim.ErrNoAnswer}
	}
	return err
}

// An answerError has the message of one error, and also matches a second error, its kind.
type answerError struct {
	error
	kind error
}

func (e *answerError) Unwrap() []error { return []error{e.error, e.kind} }

func badAnswer(format string, args ...any) error {
	return &answerError{fmt.Errorf(format, args...), players.ErrBadAnswer}
}
