package gradebook

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/internal/plain"
)

// extension is that of a source or an archive. After any other dot a login goes on, as in ann.lee.
var extension = regexp.MustCompile(`(?i)\.(py|ipynb|java|[cm]?js|go|c|cpp|cs|rb|rs|zip|tar|tgz|tar\.gz|rar|7z)$`)

// loginsOf returns what another system may know a row's student by. The
// numbers of Canvas, Moodle and Brightspace mean nothing outside them.
func loginsOf(r grade.Row) []string {
	switch r.Origin.System {
	case "plain":
		return []string{r.Name, extension.ReplaceAllString(r.Name, "")}
	case "gradescope", "blackboard", "github":
		return []string{r.ID, r.Email}
	}
	return nil
}

// owners returns the indexes of the students whom a row belongs to. A name alone is never enough.
func (b *Book) owners(r grade.Row) []int {
	name := strings.TrimSuffix(r.Name, "_"+r.ID)
	all := func(matches func(student) bool) (found []int) {
		for i, s := range b.students {
			if matches(s) {
				found = append(found, i)
			}
		}
		return found
	}
	if r.Origin.System != b.System {
		logins := loginsOf(r)
		found := all(func(s student) bool {
			return slices.ContainsFunc(logins, func(key string) bool {
				return sameLogin(key) != "" && slices.Contains(s.logins, sameLogin(key))
			})
		})
		if len(found) > 1 {
			return nil
		}
		return found
	}
	team := all(func(s student) bool { return letters(s.group) != "" && letters(s.group) == letters(name) })
	if team != nil {
		return b.oneTeam(team, name, r.ID)
	}
	// The number of a Moodle team may happen to be some participant's too, so the name has to fit as well.
	return all(func(s student) bool {
		return s.id == r.ID && (b.System == "canvas" || strings.Contains(letters(name), letters(s.name)))
	})
}

// oneTeam tells apart groups whose names have the same letters, such as Lab 1-11 and Lab 11-1.
func (b *Book) oneTeam(members []int, name, id string) []int {
	groups := map[string][]int{}
	own := strings.ToLower(name) // Moodle keeps the name, and Canvas names one member
	for _, i := range members {
		s := b.students[i]
		group := strings.ToLower(s.group)
		groups[group] = append(groups[group], i)
		if b.System == "canvas" && s.id == id {
			own = group
		}
	}
	if len(groups) == 1 {
		return members
	}
	return groups[own]
}

// Missing returns a row for each student who has none.
func (b *Book) Missing(rows []grade.Row) (missing []grade.Row) {
	has, taken := map[int]bool{}, map[string]bool{}
	for _, r := range rows {
		taken[strings.ToLower(r.Name)] = true
		for _, i := range b.owners(r) {
			has[i] = true
		}
	}
	for i, s := range b.students {
		if !has[i] {
			missing = append(missing, grade.Row{
				Name: plain.Unique(s.shownName(), taken), ID: plain.Name(s.id),
				Status: grade.Missing, Max: rows[0].Max, Origin: grade.Origin{System: b.System},
				Diagnoses: []string{}, Notes: []string{}, Rubric: []grade.Line{},
			})
		}
	}
	return missing
}
