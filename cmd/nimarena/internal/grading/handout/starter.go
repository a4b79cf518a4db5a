package handout

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

// entryOf returns the name of the course's bot, without an extension.
func entryOf(c *course.Course) string {
	entry := cmp.Or(c.Settings.Entry, submission.DefaultEntry)
	return strings.TrimSuffix(entry, filepath.Ext(entry))
}

// starterBot returns the file from which a course's students start their bot. It compiles,
// and makes no legal move. The name is empty if the course has no bot or no language.
func starterBot(c *course.Course) (name, source string, err error) {
	if c.Language == "" || !c.HasBot() {
		return "", "", nil
	}
	name, _, err = external.Starter(c.Language, cmp.Or(c.Settings.Entry, submission.DefaultEntry))
	if err != nil {
		return "", "", err
	}

	source = templateText(path.Join(c.Language, submission.DefaultEntry+botExtensions[c.Language]))
	switch c.Implements {
	case "NimPlayer": // The template is written for this interface.
	case "":
		source = strings.NewReplacer(" implements NimPlayer", "", "  @Override\n", "").Replace(source)
	default: // The course's own interface may lack one of the methods.
		source = strings.NewReplacer("NimPlayer", c.Implements, "  @Override\n", "").Replace(source)
	}
	return name, strings.ReplaceAll(source, submission.DefaultEntry, entryOf(c)), nil
}

// botExtensions has the extension of the template of the starter in each language.
var botExtensions = map[string]string{"java": ".java", "python": ".py", "js": ".js", "go": ".go" + goTemplateSuffix}

// Starters returns the sources that a course's students may have been given to start their bot from.
func Starters(c *course.Course) []string {
	name, source, _ := starterBot(c) // A bad entry is refused when the bot is looked for.
	switch {
	case name == "":
		return nil
	case c.Language == "java":
		// A class may be graded after an upgrade, and the handouts of earlier releases had this one.
		return []string{source, templateText("earlier/MyPlayer.java.txt")}
	}
	return []string{source}
}

// addStarter adds a bot to start from, unless the course has its own.
func (h *Handout) addStarter() error {
	name, source, err := starterBot(h.Course)
	if name != "" && h.files[name] == nil {
		h.files[name] = []byte(source)
	}
	return err
}

// jsonRulesName is the file from which the game of a Python, JavaScript or Go course reads the rules.
const jsonRulesName = "nim-rules.json"

// maxGamePile is the largest pile that the handed-out games accept.
const maxGamePile = 999

// jsonRules returns the content of nim-rules.json.
func jsonRules(rules nim.Rules, start []int) []byte {
	takes := "[]"
	switch {
	case rules.Takes == nim.Squares():
		var squares []int
		for n := 1; n*n <= maxGamePile; n++ {
			squares = append(squares, n*n)
		}
		takes = yamlList(squares)
	case !rules.Takes.IsZero():
		takes = yamlList(rules.Takes)
	}

	return fmt.Appendf(nil, `{
  "last_move_wins": %t,
  "max_take": %d,
  "at_most_half": %t,
  "takes": %s,
  "start": %s
}
`, rules.Normal, max(rules.MaxTake, 0), rules.MaxTake == nim.Half, takes, yamlList(start))
}

// updateJSONRules makes the handed-out game follow the course file as it is now.
func (h *Handout) updateJSONRules() {
	if h.files[jsonRulesName] != nil {
		h.files[jsonRulesName] = jsonRules(h.Rules, h.Boards[0])
		h.files[path.Join(givenDir, jsonRulesName)] = h.files[jsonRulesName]
	}
}
