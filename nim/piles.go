package nim

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// These limit a starting position. The rules and the theory have none; see also [Rules.ValidateStart].
const (
	maxPiles    = 10_000
	MaxPileSize = 1_000_000_000
)

// ValidatePiles reports why a game cannot start from piles: it needs 1 to
// 10,000 piles of 0 to [MaxPileSize] sticks, and at least one stick in all.
func ValidatePiles(piles []int) error {
	if len(piles) == 0 {
		return errors.New("no piles: give their sizes, such as 1 2 3")
	}
	if len(piles) > maxPiles {
		return fmt.Errorf("%d piles are too many: the most is %d", len(piles), maxPiles)
	}

	for i, size := range piles {
		if size < 0 || size > MaxPileSize {
			return sizeError(i, strconv.Itoa(size))
		}
	}

	if IsEmpty(piles) {
		return errors.New("every pile is empty: a game needs at least one stick")
	}
	return nil
}

func sizeError(pile int, size string) error {
	problem := "too large"
	if strings.HasPrefix(size, "-") {
		problem = "negative"
	}
	return fmt.Errorf("pile %d is %s (%.30s): a pile holds 0 to %d sticks", pile+1, problem, size, MaxPileSize)
}

var (
	// gap matches two separators with nothing between them.
	gap = regexp.MustCompile(`[,;]\s*[,;]`)
	// grouped matches a number such as 1,000, which could also be read as two piles.
	grouped = regexp.MustCompile(`(^|\D)[1-9]\d{0,2}[,\pZ]0\d\d($|\D)`)
)

var errGap = errors.New("a pile is missing between two separators: write 0 for an empty pile")

// splitList returns the items of a list of numbers, which may stand in brackets.
func splitList(text string) ([]string, error) {
	text = strings.TrimSpace(text)
	for _, pair := range []string{"[]", "()", "{}"} {
		if len(text) >= 2 && text[0] == pair[0] && text[len(text)-1] == pair[1] {
			text = text[1 : len(text)-1]
		}
	}

	if gap.MatchString(text) {
		return nil, errGap
	}
	if grouped.MatchString(text) {
		return nil, fmt.Errorf("%.40q seems to have a thousands separator: write 1000, not 1,000", text)
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }), nil
}

// ParsePiles reads a starting position written as "1 2 3", "1,2,3", "1;2;3"
// or "[1, 2, 3]", and validates it as [ValidatePiles] does.
func ParsePiles(text string) ([]int, error) {
	fields, err := splitList(text)
	if err != nil {
		return nil, err
	}

	piles := make([]int, len(fields))
	for i, field := range fields {
		piles[i], err = strconv.Atoi(field)
		if errors.Is(err, strconv.ErrRange) && strings.Trim(field, "+-0123456789") == "" {
			return nil, sizeError(i, field)
		} else if err != nil {
			return nil, fmt.Errorf("pile %d, %.30q, is not a whole number: give sizes such as 1 2 3", i+1, field)
		}
	}

	if err := ValidatePiles(piles); err != nil {
		return nil, err
	}
	return piles, nil
}

// FormatPiles writes a state as "1 2 3".
func FormatPiles(state []int) string {
	return strings.Trim(fmt.Sprint(state), "[]")
}
