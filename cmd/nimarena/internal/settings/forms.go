package settings

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/nim"
)

// A form is a way to write a value as text. Parsing what format returns gives the value again.
type form struct {
	goType      reflect.Type
	placeholder string // stands for the value in --help
	isList      bool   // whether the value has any number of texts, and not just one
	hasCommas   bool   // whether its one text has parts, which a file may give as a list
	parse       func(texts []string) (reflect.Value, error)
	format      func(reflect.Value) []string
}

// forms has the forms by the word in a field's tag. A field with no such tag has the form of its type.
var forms = map[string]form{
	"bool":     single("bool", parseSwitch, strconv.FormatBool),
	"string":   single("string", func(text string) (string, error) { return text, nil }, unchanged),
	"[]string": listOfTexts(),

	"count":    single("N", command.AtLeast(1), strconv.Itoa),
	"pair":     single("N", command.AtLeast(2), strconv.Itoa),
	"seed":     single("N", command.ParseSeed, func(seed uint64) string { return strconv.FormatUint(seed, 10) }),
	"limit":    single("K", command.ParseMaxTake, formatMaxTake),
	"time":     single("TIME", command.ParseTime, formatTime),
	"memory":   single("SIZE", parseMemory, formatMemory),
	"system":   single("SYSTEM", download.ParseSystem, unchanged),
	"encoding": single("NAME", parseEncoding, unchanged),
	"answer":   withCommas(single("FORM", parseAnswer, unchanged)),
	"takes":    withCommas(single("LIST", nim.ParseTakeSet, nim.TakeSet.String)),
	"piles":    withCommas(single("SIZES", nim.ParsePiles, formatPiles)),
}

// single returns the form of a value that is written as one text.
func single[T any](placeholder string, parse func(string) (T, error), format func(T) string) form {
	return form{
		goType:      reflect.TypeFor[T](),
		placeholder: placeholder,
		parse: func(texts []string) (reflect.Value, error) {
			value, err := parse(strings.Join(texts, ","))
			return reflect.ValueOf(value), err
		},
		format: func(value reflect.Value) []string { return []string{format(value.Interface().(T))} },
	}
}

func withCommas(f form) form {
	f.hasCommas = true
	return f
}

func listOfTexts() form {
	return form{
		goType:      reflect.TypeFor[[]string](),
		placeholder: "string",
		isList:      true,
		parse:       func(texts []string) (reflect.Value, error) { return reflect.ValueOf(texts), nil },
		format:      func(value reflect.Value) []string { return slices.Clone(value.Interface().([]string)) },
	}
}

func unchanged(text string) string { return text }

func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "t", "1":
		return true, nil
	case "false", "no", "f", "0":
		return false, nil
	}
	return false, errors.New("give true or false")
}

var memorySize = regexp.MustCompile(`^(\d{1,16}(?:\.\d+)?) ?(?:([kmg])i?)?b?$`)

// parseMemory reads a size in bytes. The word "none" gives -1.
func parseMemory(text string) (int64, error) {
	if strings.EqualFold(text, "none") {
		return -1, nil
	}

	const minBytes, maxBytes = 8 << 20, 1 << 50
	bytesPerUnit := map[string]float64{"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}
	if m := memorySize.FindStringSubmatch(strings.ToLower(text)); m != nil {
		number, _ := strconv.ParseFloat(m[1], 64) // The pattern matches only a valid number.
		size := number * bytesPerUnit[m[2]]
		if size >= minBytes && size < maxBytes {
			return int64(size), nil
		}
	}
	return 0, errors.New("give 8MB or more with its unit, such as 512MB or 2GB, or none")
}

// parseAnswer reads the form in which a bot answers.
func parseAnswer(text string) (string, error) {
	answers := []string{"piles", "changed", "row,count", "count,row", "row1,count", "row,left", "count", "left"}
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if !slices.Contains(answers, text) {
		return "", errors.New("choose one of: " + strings.Join(answers, " "))
	}
	return text, nil
}

func parseEncoding(name string) (string, error) { return name, disk.CheckEncoding(name) }

func formatMaxTake(limit int) string {
	if limit == nim.Half {
		return "half"
	}
	return strconv.Itoa(limit)
}

// formatTime writes five minutes as 5m, where Go writes 5m0s.
func formatTime(d time.Duration) string {
	if d > 0 && d%time.Minute == 0 {
		return strings.TrimSuffix(d.String(), "0s")
	}
	return d.String()
}

func formatMemory(size int64) string {
	switch {
	case size < 0:
		return "none"
	case size%(1<<30) == 0:
		return fmt.Sprint(size>>30, "GB")
	case size%(1<<20) == 0:
		return fmt.Sprint(size>>20, "MB")
	case size%(1<<10) == 0:
		return fmt.Sprint(size>>10, "KB")
	}
	return fmt.Sprint(size)
}

func formatPiles(piles []int) string { return strings.ReplaceAll(nim.FormatPiles(piles), " ", ",") }
