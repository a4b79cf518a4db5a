package download

import (
	"cmp"
	"maps"
	"regexp"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/download/archive"
	"github.com/nimarena/nimarena/players/external"
)

var (
	// Of three numbers in a row, a short first one ends a group's name, as in team_1.
	canvasFile      = regexp.MustCompile(`^([\pL\pM\pN_]*?(?:_\d\d?)?)(_LATE|_late)?_([1-9]\d*)_([1-9]\d*)_(.+)$`)
	canvasTyped     = regexp.MustCompile(`^([\pL\pM\pN_]*?)(_LATE|_late)?_([1-9]\d*)_()((?:text|link)\.html)$`)
	canvasQuiz      = regexp.MustCompile(`^([\pL\pM_]*)()(\d+)_question_\d+_(\d+)_(.+)$`)
	canvasAnonymous = regexp.MustCompile(`^(LATE_)?anon_([[:alnum:]]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	// canvasSuffix is what Canvas puts before the extensions of a name that it has seen before.
	canvasSuffix = regexp.MustCompile(`-(\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[[:alnum:]]+)*)$`)
)

func readCanvas(l listing) (map[string]claim, error) {
	claims := map[string]claim{}
	attachments, names := map[string]string{}, map[string]bool{}
	otherWork := false // a stray list or note is nobody's work
	repeats := false   // one attachment's number on two files; partners may each have the same file
	for _, e := range l.entries {
		c, attachment := parseCanvas(e.Name())
		if c.key == "" || e.IsDir() {
			otherWork = otherWork || e.IsDir() || mayHoldBot(e.Name())
			continue
		}
		claims[e.Name()] = c
		names[c.people[0].Name] = true
		if attachment != "" {
			repeats = repeats || cmp.Or(attachments[attachment], c.name) != c.name
			attachments[attachment] = c.name
		}
	}
	// Names such as hw_3_1001_ann.py only look like Canvas's. In doubt, files
	// go together only if they cannot be the bots of several students.
	if l.certain || !otherWork && len(names) > 1 && !repeats {
		return claims, nil
	}
	sources, entries := map[string]int{}, map[string]int{}
	for _, c := range claims {
		if !mayHoldBot(c.name) {
			continue
		}
		sources[c.key]++
		if isCalled(withoutSuffixes(c.name), l.entry) {
			entries[c.key]++
		}
	}
	maps.DeleteFunc(claims, func(_ string, c claim) bool { return sources[c.key] > 1 && entries[c.key] != 1 })
	return claims, nil
}

func mayHoldBot(name string) bool { return external.IsSource(name) || archive.Is(name) }

// parseCanvas returns a claim with no key if the name is not one of Canvas's.
func parseCanvas(name string) (c claim, attachment string) {
	var who Person
	m := canvasAnonymous.FindStringSubmatch(name)
	if m != nil {
		who = Person{Name: "anon_" + m[2]} // the gradebook does not have this id
		attachment = m[3]
		c = claim{late: m[1] != "", name: m[4] + m[5]}
	}
	for _, pattern := range []*regexp.Regexp{canvasQuiz, canvasTyped, canvasFile} {
		m := pattern.FindStringSubmatch(name)
		if m != nil && c.name == "" {
			who = Person{Name: cmp.Or(m[1], m[3]), ID: m[3]}
			attachment = m[4]
			c = claim{late: m[2] != "", name: m[5]}
		}
	}
	if c.name == "" {
		return claim{}, ""
	}
	c.key = who.Name + "/" + who.ID
	c.people = []Person{who}
	c.suffixed = true
	c.typed = attachment == ""
	if !c.typed && !canvasQuiz.MatchString(name) {
		c.feedback = strings.TrimSuffix(name, c.name) + "feedback.txt"
	}
	return c, attachment
}

// earlierNames returns a name, and each that Canvas could have made it from, the shortest last.
func earlierNames(name string) []string {
	names := []string{name}
	for canvasSuffix.MatchString(name) {
		name = canvasSuffix.ReplaceAllString(name, "$2")
		names = append(names, name)
	}
	return names
}

func withoutSuffixes(name string) string {
	names := earlierNames(name)
	return names[len(names)-1]
}
