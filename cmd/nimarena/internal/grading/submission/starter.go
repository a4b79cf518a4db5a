package submission

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external"
)

// refuseStarter records a problem if the bot is one of the starters, but for its comments and its layout.
func (c Chooser) refuseStarter(s *Contents) {
	if s.Bot == "" || len(c.Starters) == 0 {
		return
	}

	own := bareCode(s.Bot, ReadFile(s.Bot))
	isOwn := func(starter string) bool { return bareCode(s.Bot, []byte(starter)) == own }
	if slices.ContainsFunc(c.Starters, isOwn) {
		s.Problem = s.list(s.Bot) + " is the starter, unchanged, so it earns no points. Write your own move in it."
		s.Bot = ""
	}
}

// docstring matches a string with which a Python module or function describes itself.
var docstring = regexp.MustCompile(`(?ms)^\s*""".*?"""`)

// bareCode returns a source without its comments, docstrings and spaces.
func bareCode(path string, source []byte) string {
	code := docstring.ReplaceAllString(external.Code(path, source), "")
	return strings.Join(strings.Fields(code), "")
}
