package download

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/nimarena/nimarena/internal/prose"
)

// A StudentID is a course system and that system's key, as in canvas:11.
type StudentID string

// NewStudentID returns an ID that is safe to print.
func NewStudentID(system, key string) StudentID {
	return StudentID(system + ":" + prose.SafeLine(norm.NFC.String(key), 300))
}

// System returns the part before the colon.
func (id StudentID) System() string {
	system, _, _ := strings.Cut(string(id), ":")
	return system
}

// A Student is one person, or a team whose members are not known. Graded folders store it.
type Student struct {
	ID      StudentID   `json:"id"`
	Name    string      `json:"name"`
	Number  string      `json:"number,omitempty"` // the id that their system shows
	Email   string      `json:"email,omitempty"`
	Logins  []string    `json:"logins,omitempty"` // campus ids, logins and addresses
	Group   string      `json:"group,omitempty"`
	Also    []StudentID `json:"also,omitempty"`    // their IDs in other systems
	Aliases []string    `json:"aliases,omitempty"` // their other names and numbers
}

// NewStudent returns the student whom a system knows by a key, which it also shows.
func NewStudent(system, key, name string) Student {
	return Student{ID: NewStudentID(system, key), Name: prose.SafeName(name), Number: prose.SafeName(key)}
}

func (s *Student) String() string { return fmt.Sprintf("%s (%s)", s.Name, s.ID) }

// Has reports whether an ID is one of the student's.
func (s *Student) Has(id StudentID) bool { return s.ID == id || slices.Contains(s.Also, id) }

// Is reports whether two students have an ID in common.
func (s *Student) Is(other *Student) bool {
	return s.Has(other.ID) || slices.ContainsFunc(other.Also, s.Has)
}

// sharesLogin allows for letter case, and for the zeros that a spreadsheet drops.
func (s *Student) sharesLogin(logins []string) bool {
	for _, login := range logins {
		login = strings.TrimLeft(login, "0")
		same := func(own string) bool { return strings.EqualFold(strings.TrimLeft(own, "0"), login) }
		if login != "" && slices.ContainsFunc(s.Logins, same) {
			return true
		}
	}
	return false
}

var notLetters = regexp.MustCompile(`[^\pL\pM\pN]+`)

// Letters returns a name as Canvas writes it in a file's name: "Lee, Ann" is leeann.
func Letters(name string) string {
	return notLetters.ReplaceAllString(strings.ToLower(norm.NFC.String(name)), "")
}

// IsCalled reports whether a name has the Letters of the student's. One with none is nobody's.
func (s *Student) IsCalled(name string) bool {
	return Letters(name) != "" && Letters(name) == Letters(s.Name)
}

// Students are some students, each of them once.
type Students []*Student

func (l Students) where(fits func(*Student) bool) (found Students) {
	for _, s := range l {
		if fits(s) {
			found = append(found, s)
		}
	}
	return found
}

// Fitting returns those whom a person may mean by an ID, an id, a login or a name.
func (l Students) Fitting(text string) Students {
	text = norm.NFC.String(strings.TrimSpace(text))
	exact := l.where(func(s *Student) bool { return s.Has(StudentID(text)) })
	if exact != nil || text == "" {
		return exact
	}
	same := func(label string) bool { return strings.EqualFold(norm.NFC.String(label), text) }
	return l.where(func(s *Student) bool {
		return same(string(s.ID)) || same(s.Name) || same(s.Number) || slices.ContainsFunc(s.Aliases, same) ||
			slices.ContainsFunc(s.Logins, same)
	})
}

// Find returns the one student that a person means, or nil if nobody fits. It refuses to choose among several.
func (l Students) Find(text string) (*Student, error) {
	found := l.Fitting(text)
	switch len(found) {
	case 0:
		return nil, nil
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%.80q could be any of %s: write the ID, such as %s", text, found, found[0].ID)
}

func (l Students) String() string {
	var names []string
	for _, s := range l {
		names = append(names, s.String())
	}
	return prose.List(names, 10)
}

// Add returns the list's own record of a person, which it makes if they are new.
// IDs of two systems are one person only by a login that nobody else holds.
func (l *Students) Add(person Student) *Student {
	same := l.where(person.Is)
	if same == nil {
		same = l.where(func(s *Student) bool {
			return s.ID.System() != person.ID.System() && s.sharesLogin(person.Logins)
		})
	}
	if len(same) != 1 {
		*l = append(*l, &person)
		return &person
	}
	s := same[0]
	s.Also = union(s.Also, person.Also, person.ID)
	s.Aliases = union(s.Aliases, person.Aliases, person.Name, person.Number)
	s.Logins = union(s.Logins, person.Logins)
	return s
}

func union[T ~string](a, b []T, more ...T) []T {
	all := slices.Concat(a, b, more)
	slices.Sort(all)
	return slices.Compact(all)
}

// Labels returns a name for each student, which no other has: namesakes get their id added.
func Labels(students []*Student) (labels []string) {
	namesakes := map[string]int{}
	for _, s := range students {
		namesakes[s.Name]++
	}
	taken := map[string]bool{}
	for _, s := range students {
		name := cmp.Or(s.Name, "unnamed")
		if namesakes[s.Name] > 1 && s.Number != "" {
			name += "_" + s.Number
		}
		labels = append(labels, prose.UniqueName(name, taken))
	}
	return labels
}
