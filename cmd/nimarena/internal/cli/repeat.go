package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nimarena/nimarena/cmd/internal/shell"
)

// Repeat returns the nimarena command that gives the same results as this
// run: its seed, and its flags but for those that only say where or how fast.
func (f *Flags) Repeat(verb string, args ...string) string {
	words := []string{"nimarena", verb}
	for _, arg := range args {
		words = append(words, shell.Argument(arg))
	}
	incidental := strings.Fields("seed workers max-bots json html record resume logs gradescope force player only " +
		"show aliases bot-names top watch verbose")
	if verb != f.Cmd.Name() {
		incidental = append(incidental, "out", "no-sandbox", "time-limit", "export", "gradebook", "gradebook-column",
			"roster")
	}
	f.Cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Changed || slices.Contains(incidental, flag.Name) || slices.Contains(f.FromCourse, flag.Name) {
			return
		}
		for _, value := range ValuesOf(flag) {
			if flag.Value.Type() != "bool" {
				words = append(words, "--"+flag.Name, value)
			} else if value == "true" {
				words = append(words, "--"+flag.Name)
			}
		}
	})
	return shell.Line(append(words, "--seed", strconv.FormatUint(f.Seed, 10))...)
}

// ValuesOf returns a flag's values: one, unless it may be repeated.
func ValuesOf(flag *pflag.Flag) []string {
	list, isList := flag.Value.(pflag.SliceValue)
	if isList {
		return slices.Clone(list.GetSlice())
	}
	return []string{flag.Value.String()}
}
