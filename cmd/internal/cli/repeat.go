package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"github.com/nimarena/nimarena/internal/plain"
)

// command returns the nimarena command that gives the same results as this
// run: its seed, and its flags but for those that only say where or how fast.
func (f *flags) command(verb string, args ...string) string {
	words := []string{"nimarena", verb}
	for _, arg := range args {
		words = append(words, asArgument(arg))
	}
	incidental := []string{"seed", "workers", "max-bots", "json", "html", "record", "resume", "logs", "gradescope", "force"}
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
	return shellLine(append(words, "--seed", strconv.FormatUint(f.seed, 10))...)
}

// asArgument keeps a path from being taken for a flag.
func asArgument(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// shellLine quotes words for a POSIX shell, and keeps the line safe to print.
func shellLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = shellquote.Join(strings.ReplaceAll(plain.Text(word), "\n", `\n`)); strings.HasPrefix(quoted[i], "#") {
			quoted[i] = `\` + quoted[i]
		}
	}
	return strings.Join(quoted, " ")
}
