package external

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	needsModule   = "needs a module that is not installed"
	installModule = "Check the spelling of the module's name, or install the module."
	// startupCode is the code of a bot that runs before any move.
	startupCode = "the code that runs before the first move, such as a constructor or code outside any function"
)

// refuseStart returns the error for a bot whose last attempt to start has failed. It says what
// happened, shows what the bot printed, and then says what to do.
func (b *bot) refuseStart(a attempt) error {
	reason, advice := a.diagnose()

	job := a.program.job
	if hint := job.DataHint(a.output); hint != "" {
		advice = hint
	}

	output := a.output
	for _, line := range append(job.EncodingNotes(b.language), advice) {
		output += strings.TrimSpace(prose.Wrap(line, refusalWidth)) + "\n"
	}
	return build.Fail(reason, output)
}

// diagnose says why the program did not start, and what to do.
func (a attempt) diagnose() (reason, advice string) {
	if a.program.launch.IsAdapter {
		return a.diagnoseSource()
	}

	// The program speaks the protocol itself, so we know little about it.
	advice = `The program must answer "nim 1" with a line such as "name My Bot", and then flush its output.`
	if a.timedOut() {
		return fmt.Sprintf(`does not start (no answer to "nim 1" within %v)`, a.limit), advice
	}
	return "does not start (" + a.causeOfDeath() + ")", advice
}

// diagnoseSource does the work of diagnose for a source that an adapter loads.
func (a attempt) diagnoseSource() (reason, advice string) {
	failed := a.greeting.Failed
	where := onLine(failed.Place, a.program.job.Path)

	// Some deaths have a known cause, such as a lack of memory, which the output may not show.
	cause := ""
	if !isExit(a.err) {
		cause = " (" + a.causeOfDeath() + ")"
	}

	switch {
	case a.timedOut():
		return fmt.Sprintf("was not ready to play within %v", a.limit),
			"Look for an endless loop in " + startupCode + "."
	case failed.Kind == protocol.SyntaxError:
		return "has a syntax error" + where + cause, syntaxAdvice(a.output)
	case failed.Kind == protocol.ImportError:
		return needsModule, installModule
	case failed.Kind == "" && isExit(a.err):
		return "ended before its first move (" + a.causeOfDeath() + ")",
			"Look for a call of exit in " + startupCode + "."
	}

	advice = "Fix the error in " + startupCode + "."
	if readsInput.MatchString(a.output) {
		advice += " Nobody types to a bot, so that code must not read input."
	}
	return "crashed" + where + " before its first move" + cause, advice
}

// syntaxAdvice says what to do about the syntax error in a bot's output.
func syntaxAdvice(output string) string {
	if strings.Contains(output, "Unexpected end of input") {
		return "Look for a {, a ( or a [ that is never closed."
	}
	return "Fix that line, and try again. If it looks right, check the line before it."
}

// causeOfDeath returns why the program ended, such as "exit status 1".
func (a attempt) causeOfDeath() string {
	var death *deathError
	if errors.As(a.err, &death) {
		return death.cause
	}
	return a.err.Error()
}

// onLine puts a place such as bot.py:3 into words, with a space before them. It names the file only
// if that is not the bot's own. It returns "" if the place is unknown.
func onLine(place, botPath string) string {
	colon := strings.LastIndex(place, ":")
	if colon < 0 {
		return ""
	}

	file, line := place[:colon], place[colon+1:]
	words := "on line " + line
	if file != filepath.Base(botPath) {
		words += " of " + file
	}
	return " " + prose.SafeLine(words, 200)
}
