package nim

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// These limit a game with a [TakeSet], whose theory needs a table of every pile size.
const (
	maxTablePile = 100_000
	maxTakes     = 1_000
)

// A TakeSet lists the numbers of sticks that a move may take. Sets of the same
// numbers are equal under ==. The zero TakeSet stands for no such rule.
type TakeSet struct {
	table *takeTable
}

// NewTakeSet returns the set of those numbers, given in any order.
// [Rules.Validate] reports any that is not from 1 to 100,000.
func NewTakeSet(takes ...int) TakeSet {
	if len(takes) == 0 {
		return TakeSet{}
	}
	return TakeSet{tableOf(slices.Compact(slices.Sorted(slices.Values(takes))))}
}

// Squares returns the set 1, 4, 9 and so on, as far as any pile may need.
func Squares() TakeSet {
	var takes []int
	for n := 1; n*n <= maxTablePile; n++ {
		takes = append(takes, n*n)
	}
	return NewTakeSet(takes...)
}

// ParseTakeSet reads "squares", or numbers written as for [ParsePiles], such as "1,3,4".
func ParseTakeSet(text string) (TakeSet, error) {
	const example = "give numbers such as 1,3,4, or squares"
	if strings.EqualFold(strings.TrimSpace(text), "squares") {
		return Squares(), nil
	}

	fields, err := splitList(text)
	if errors.Is(err, errGap) {
		return TakeSet{}, errors.New("a take is missing between two separators: " + example)
	} else if err != nil {
		return TakeSet{}, err
	}

	if len(fields) == 0 {
		return TakeSet{}, errors.New("no takes: " + example)
	}

	takes := make([]int, len(fields))
	for i, field := range fields {
		takes[i], err = strconv.Atoi(field)
		if err != nil {
			return TakeSet{}, fmt.Errorf("%.30q is not a number of sticks: %s", field, example)
		}
	}
	return checkedTakeSet(takes)
}

func checkedTakeSet(takes []int) (TakeSet, error) {
	s := NewTakeSet(takes...)
	if err := s.validate(); err != nil {
		return TakeSet{}, err
	}
	return s, nil
}

func (s TakeSet) validate() error {
	takes := s.numbers()
	if len(takes) > maxTakes {
		return fmt.Errorf("%d different takes are too many: the most is %d", len(takes), maxTakes)
	}

	for _, take := range takes {
		if take < 1 || take > maxTablePile {
			return fmt.Errorf("a move cannot take %d sticks: each take is from 1 to %d", take, maxTablePile)
		}
	}
	return nil
}

// IsZero reports whether s stands for no rule.
func (s TakeSet) IsZero() bool { return s.table == nil }

// For returns the numbers to tell a player of a game that starts from piles, smallest
// first: all of a list, and the [Squares] as far as the piles need. The zero TakeSet has none.
func (s TakeSet) For(piles []int) []int {
	takes := s.numbers()
	if s.isSquares() {
		largest := 1
		for _, size := range piles {
			largest = max(largest, size)
		}
		takes = takes[:s.table.count(largest)]
	}
	return slices.Clone(takes)
}

// String returns the set as [ParseTakeSet] reads it, or "" for the zero TakeSet.
func (s TakeSet) String() string {
	if s.isSquares() {
		return "squares"
	}
	return strings.ReplaceAll(FormatPiles(s.numbers()), " ", ",")
}

// MarshalJSON writes the numbers as a list.
func (s TakeSet) MarshalJSON() ([]byte, error) { return json.Marshal(s.numbers()) }

// UnmarshalJSON reads a list of numbers, and refuses those that [Rules.Validate] would.
func (s *TakeSet) UnmarshalJSON(data []byte) error {
	var takes []int
	err := json.Unmarshal(data, &takes)
	if err == nil {
		*s, err = checkedTakeSet(takes)
	}
	return err
}

func (s TakeSet) numbers() []int {
	if s.table == nil {
		return nil
	}
	return s.table.given
}

func (s TakeSet) isSquares() bool { return s.table != nil && s.table.squares }

// either writes a choice of numbers as "1, 3 or 4", and a long one by its ends.
func either(numbers []int) string {
	last := len(numbers) - 1
	if last == 0 {
		return strconv.Itoa(numbers[0])
	}
	list := func(some []int) string { return strings.ReplaceAll(FormatPiles(some), " ", ", ") }
	if last >= 12 {
		return fmt.Sprintf("%s, ... or %d", list(numbers[:8]), numbers[last])
	}
	return fmt.Sprintf("%s or %d", list(numbers[:last]), numbers[last])
}
