package examine

import (
	"regexp"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// missingPackages match what compilers and runtimes say of a package that is not installed. Each captures its name.
var missingPackages = []*regexp.Regexp{
	// Python
	regexp.MustCompile(`No module named '?([\w.]+)`),
	// JavaScript, where a name that starts with a dot or a slash is the student's own file
	regexp.MustCompile(`Cannot find (?:module|package) '([@\w][\w./@-]*)'`),
	// Java, where the same words are used for a typo such as system.out
	regexp.MustCompile(`package ([\w.]+) does not exist\s+import `),
	// Go
	regexp.MustCompile(`(?:provid(?:es|ing) package|missing go\.sum entry for module|it imports) ([\w-]+\.[\w./-]*\w)`),
	regexp.MustCompile(`([\w-]+\.[\w./-]+)@\S+:? .*(?:GOPROXY=off|replacement directory|missing go\.sum)`),
	// C and C++, with a header in angle brackets; Ruby
	regexp.MustCompile(`No such file or directory\s+\d+ \|\s*#\s*include\s*<([^>]+)>`),
	regexp.MustCompile(`cannot load such file -- (\w\S*)`),
}

// missingPackage returns the package that an error message says is not installed, if any.
func missingPackage(message string) string {
	for _, pattern := range missingPackages {
		if m := pattern.FindStringSubmatch(message); m != nil {
			return prose.SafeName(m[1])
		}
	}
	return ""
}

// reviewMissingPackage gives a reason for review if a failure is caused by a package that this
// machine lacks. The student's machine may well have it, so the failure says nothing about their code.
// Every kind of failure passes through here: of a build, of a move and of a command.
//
// A student could print hidden input in such a message, so no word from a hidden run is repeated.
func (x *exam) reviewMissingPackage(message string, hidden bool) {
	name := missingPackage(message)
	switch {
	case name != "" && hidden:
		x.review("in a hidden check, it needs a package that is not installed here")
	case name != "":
		x.review(needsPackage(name))
	case strings.Contains(message, "undefined: ") && x.isPartOfNimarena():
		x.review("it is a file of nimarena's package players, and needs the rest of that package")
	}
}

var playersClause = regexp.MustCompile(`(?m)^\s*package\s+players\b`)

// isPartOfNimarena reports whether the bot is players/myplayer.go, which the README invites Go programmers to edit.
func (x *exam) isPartOfNimarena() bool {
	bot := x.contents.Bot
	return external.Language(bot) == "go" && playersClause.MatchString(external.Code(bot, submission.ReadFile(bot)))
}

func needsPackage(name string) string {
	return "it needs " + name + ", which is neither installed here nor among its files"
}
