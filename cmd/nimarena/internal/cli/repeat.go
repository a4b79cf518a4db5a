package cli

import (
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// repeatCommand returns the nimarena command that gives the same results as this run.
// It has the seed, and leaves out the flags that only say where or how fast.
func (f *Flags) repeatCommand(verb string, args ...string) string {
	var own []string // the command's flags that are not settings, such as --games
	f.Cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch {
		case settings.IsFlag(flag):
		case flag.Value.Type() != "bool":
			own = append(own, "--"+flag.Name, flag.Value.String())
		case flag.Value.String() == "true":
			own = append(own, "--"+flag.Name)
		}
	})
	return commandLine(verb, args, own, f.given().WithSeed(f.Seed))
}

// commandLine returns a nimarena command with the settings that affect its outcome. The seed comes last.
func commandLine(verb string, args, flags []string, s settings.Settings) string {
	words := []string{"nimarena", verb}
	for _, arg := range args {
		words = append(words, command.ShellArgument(arg))
	}

	seed := strconv.FormatUint(s.Seed, 10)
	s.Unset(&s.Seed)
	words = slices.Concat(words, flags, s.Only(settings.Repeated).Words(), []string{"--seed", seed})
	return command.ShellLine(words...)
}
