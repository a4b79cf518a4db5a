package cli

import (
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/nimarena/nimarena/cmd/internal/shell"
)

// command returns the nimarena command that gives the same results as this
// run: its seed, and its flags but for those that only say where or how fast.
func (f *flags) command(verb string, args ...string) string {
	words := []string{"nimarena", verb}
	for _, arg := range args {
		words = append(words, shell.Argument(arg))
	}
	incidental := []string{"seed", "workers", "max-bots", "json", "html", "record", "resume", "logs", "gradescope",
		"force", "player"}
	if verb != f.cmd.Name() {
		incidental = append(incidental, "out", "no-sandbox", "time-limit")
	}
	f.cmd.Flags().Visit(func(flag *pflag.Flag) {
		name := "--" + flag.Name
		switch list, isList := flag.Value.(pflag.SliceValue); {
		case slices.Contains(incidental, flag.Name) || flag.Value.Type() == "bool" && flag.Value.String() == "false":
		case isList:
			for _, item := range list.GetSlice() {
				words = append(words, name, item)
			}
		case flag.Value.Type() == "bool":
			words = append(words, name)
		default:
			words = append(words, name, flag.Value.String())
		}
	})
	return shell.Line(append(words, "--seed", strconv.FormatUint(f.seed, 10))...)
}
