package console

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// A request is a word, or else a legal move.
type request struct {
	word string
	move nim.Move
}

// readRequest asks until it has one.
func (s *Session) readRequest() (request, error) {
	state := s.game.State()
	justCount := s.Keyboard != nil && len(state) == 1
	var row []int // holds a row that was typed on a line of its own
	for {
		prompt := s.names[s.game.ToMove()] + " to move (row count): "
		if justCount {
			prompt = s.names[s.game.ToMove()] + " to move (count): "
			row = []int{1}
		} else if row != nil {
			prompt = fmt.Sprintf("How many from row %d? ", row[0])
		}
		line, err := s.ask(prompt)
		if err != nil {
			return request{}, err
		}
		if line == "q" || line == "exit" {
			return request{}, players.ErrQuit
		}
		if line == "" {
			continue
		}
		numbers := parseMove(line)
		if len(numbers) == 1 {
			numbers = append(row, numbers...)
		}
		if len(numbers) != 1 && len(numbers) != 2 {
			return request{word: line}, nil
		}
		m := nim.Move{Pile: numbers[0] - 1, Take: 1}
		if len(numbers) == 2 {
			m.Take = numbers[1]
		}
		row = nil
		if err := s.Rules.CheckMove(state, m); err != nil {
			s.printf("%v\n", err)
		} else if len(numbers) == 2 {
			return request{move: m}, nil
		} else {
			row = numbers
		}
	}
}

var spokenMove = regexp.MustCompile(`^(?:take\s+)?(\d+)(?:\s+sticks?)?\s+from\s+(?:(?:row|pile)\s*)?(\d+)\.?$`)

// parseMove returns the numbers on a line, the row first, or nil if it has anything else.
func parseMove(line string) []int {
	fields := strings.FieldsFunc(line, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	spoken := spokenMove.FindStringSubmatch(line)
	if spoken != nil {
		fields = []string{spoken[2], spoken[1]}
	}
	var numbers []int
	for _, field := range fields {
		n, err := strconv.Atoi(field)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func notAMove(line string, state []int) string {
	largest := slices.Index(state, slices.Max(state))
	return fmt.Sprintf("%.40q is not a move: type a row and a count, such as %d 1, or quit", line, largest+1)
}
