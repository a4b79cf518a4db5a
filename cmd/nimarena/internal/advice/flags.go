package advice

import (
	"errors"
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// WithFlags adds advice on flags to an error from package external. Other errors stay as they are.
func WithFlags(err error) error {
	if flags := Flags(err); flags != "" {
		return fmt.Errorf("%w\n\n%s", err, flags)
	}
	return err
}

// Flags says which flags may fix an error from package external. It returns "" if none would.
func Flags(err error) string {
	var option *external.OptionError
	var failure *external.BuildError
	switch {
	case errors.As(err, &option):
		return flagsForOption(option)
	case !errors.As(err, &failure):
		return ""
	case failure.MissingClass != "":
		return fmt.Sprintf("If %s is one of a course's own files, add its folder with --include DIR.",
			failure.MissingClass)
	case errors.Is(err, external.ErrUnclearMove):
		return flagsForUnclearMove(failure)
	case errors.Is(err, external.ErrNoBot):
		return flagsForNoBot(failure)
	}
	return ""
}

func flagsForOption(e *external.OptionError) string {
	switch e.Option {
	case "Run":
		return "For a bot in another language, add --run CMD, and --build CMD if it is compiled.\n" +
			"The program must speak nimarena's line protocol, itself or through an --adapter file.\n" +
			"See docs/shapes.md."
	case "Call":
		return "Leave out either --call or --run."
	case "Game":
		return "Give one pile, as in --piles 21, or choose another --answer."
	case "Include":
		return "To show it to the bot, add " + command.ShellLine("--include", prose.Safe(e.Value))
	case "CacheDir":
		return "Set the environment variable NIMARENA_CACHE to a folder that you can write in."
	}
	return ""
}

const trainFirst = "To train it first, write an --adapter like examples/adapters/learner.py."

func flagsForUnclearMove(e *external.BuildError) string {
	if e.Trainer == "" {
		return "To play one of these calls, add its flags:\n" + Guesses(e.Guesses)
	}
	return trainFirst + "\nOr add the flags of one of these calls, which may play it untrained:\n" + Guesses(e.Guesses)
}

func flagsForNoBot(e *external.BuildError) string {
	var lines []string
	if e.OnePileCall != "" {
		lines = append(lines, fmt.Sprintf(
			"If %s plays a game of one pile, give its rules, as in --piles 21 --max-take 3.", e.OnePileCall))
	}

	lines = append(lines, "If a function chooses the move, name it, as in --call 'choose(piles)' --answer row,count.")
	if e.Trainer != "" {
		lines = append(lines, "These flags may play the bot untrained. "+trainFirst)
	}
	if e.Adapter != "" {
		lines = append(lines,
			fmt.Sprintf("Or put your own call in this %s, and add --adapter %[1]s:\n", e.AdapterName),
			prose.Indent(e.Adapter, "  "))
	}
	return strings.Join(lines, "\n")
}

// Pin returns the flags that make a guess the bot's call.
func Pin(g external.Guess) string { return command.ShellLine("--call", g.Call, "--answer", g.Answer) }

// Guesses lists the flags of each guess, and how it did.
func Guesses(guesses []external.Guess) string {
	var lines []string
	for _, g := range guesses {
		lines = append(lines, "  "+Pin(g),
			fmt.Sprintf("    (tried in %s: %d answers were legal, and %d of those were also the best)",
				prose.Count(g.Asked, "position"), g.Legal, g.Right))
	}
	return strings.Join(lines, "\n")
}

// OnLoading returns the notes on how a bot was loaded, with any flag that would change that.
func OnLoading(d external.Details) []string {
	if d.SlowStart {
		return append(d.Notes, "Look for an endless loop in the statement that was too slow. "+
			"If it only needs more time, raise --start-time.")
	}
	return d.Notes
}
