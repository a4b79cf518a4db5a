package golang

import (
	"regexp"
	"strings"
)

// fatalLine matches the start of the runtime's report of a crash. It captures the cause.
var fatalLine = regexp.MustCompile(`(?m)^(?:runtime: .*\n)*(?:fatal error|panic): (?:runtime: )?(.*)\n`)

// explain shortens the runtime's long report of a crash to its cause, and the innermost line of the
// bot's code.
func explain(output string, files []string) (cause, tidied string) {
	// A bad pointer in the bot causes a panic. A raw SIGSEGV comes from the runtime, when it is
	// refused memory.
	before, _, found := strings.Cut(output, "SIGSEGV: segmentation violation\nPC=")
	if found {
		return "out of memory", before
	}

	at := fatalLine.FindStringIndex(output)
	if at == nil {
		return "", output
	}
	printed, report, stack := output[:at[0]], output[at[0]:at[1]], output[at[1]:]

	cause = fatalLine.FindStringSubmatch(report)[1]
	cause = strings.Replace(cause, "cannot allocate memory", "out of memory", 1)
	if place := innermostPlace(stack, files); place != "" {
		cause += " at " + place
	}
	return cause, printed
}

// innermostPlace returns the first place in a stack trace that is in one of the files, such as
// bot.go:3. It returns "" if there is none.
func innermostPlace(stack string, files []string) string {
	for line := range strings.Lines(stack) {
		for _, file := range files {
			if _, rest, ok := strings.Cut(line, file+":"); ok {
				number, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
				return file + ":" + number
			}
		}
	}
	return ""
}
