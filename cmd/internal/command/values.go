package command

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// A value is a flag that is checked as it is parsed, and remembers its text.
type value[T any] struct {
	to         *T
	text, kind string
	parse      func(string) (T, error)
}

func (v *value[T]) String() string { return v.text }
func (v *value[T]) Type() string   { return v.kind }

func (v *value[T]) Set(text string) (err error) {
	v.text = text
	*v.to, err = v.parse(text)
	return err
}

// Define adds a flag. Its default, unless empty, is parsed as if it were typed.
func Define[T any](cmd *cobra.Command, to *T, name, kind, initial string, parse func(string) (T, error), usage string) {
	v := &value[T]{to: to, kind: kind, parse: parse}
	if initial != "" {
		if err := v.Set(initial); err != nil {
			panic(err)
		}
	}
	cmd.Flags().Var(v, name, usage)
}

// AtLeast returns a parser of whole numbers from least up.
func AtLeast(least int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < least {
			return 0, fmt.Errorf("give a whole number, %d or more", least)
		}
		return n, nil
	}
}

// ParseSeed reads a seed.
func ParseSeed(text string) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("give a whole number, 0 or more")
	}
	return n, nil
}

// DrawSeed returns a random seed that is small enough for any reader of JSON to keep exactly.
func DrawSeed() uint64 { return rand.Uint64N(1 << 53) }

// ParsePort reads the number of a TCP port.
func ParsePort(text string) (int, error) {
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0, errors.New("give a number from 1 to 65535")
	}
	return int(port), nil
}

// ParseTime reads a time above zero.
func ParseTime(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return 0, errors.New("give a time above zero with its unit, such as 1s or 250ms")
	}
	return d, nil
}

// ParseSPRT reads two Elo differences.
func ParseSPRT(text string) (*tournament.SPRT, error) {
	a, b, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(a), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(b), 64)
	if err0 != nil || err1 != nil {
		return nil, errors.New("give two Elo differences, the lower first, such as 0,20")
	}
	return &tournament.SPRT{Elo0: elo0, Elo1: elo1}, nil
}

// PilesFrom reads piles given as arguments into to, which keeps its value if there are none.
func PilesFrom(cmd *cobra.Command, args []string, to *[]int) (err error) {
	if len(args) > 0 && cmd.Flags().Changed("piles") {
		return errors.New("the piles are given twice: as arguments and with --piles")
	}
	if len(args) > 0 {
		*to, err = nim.ParsePiles(strings.Join(args, " "))
	}
	return err
}

// ParseMaxTake reads a number of sticks, or "half".
func ParseMaxTake(text string) (int, error) {
	if strings.EqualFold(text, "half") {
		return nim.Half, nil
	}
	n, err := AtLeast(0)(text)
	if err != nil {
		return 0, fmt.Errorf("%w, or half", err)
	}
	return n, nil
}

var pileWord = regexp.MustCompile(`^[\d,]+$`)

// TakePiles sets --piles from the numbers at the end of args, and returns the rest.
func TakePiles(cmd *cobra.Command, args []string) ([]string, error) {
	rest := len(args)
	for rest > 0 && pileWord.MatchString(args[rest-1]) {
		if _, err := os.Stat(args[rest-1]); err == nil {
			break // A student's folder may have a number for a name.
		}
		rest--
	}

	switch {
	case rest == len(args):
		return args, nil
	case cmd.Flags().Changed("piles"):
		return nil, errors.New("the piles are given twice: write them once, with commas, as in --piles 1,2,3")
	}

	piles, err := nim.ParsePiles(strings.Join(args[rest:], " "))
	if err != nil {
		return nil, err
	}
	sizes := strings.ReplaceAll(nim.FormatPiles(piles), " ", ",")
	return args[:rest], cmd.Flags().Set("piles", sizes)
}
