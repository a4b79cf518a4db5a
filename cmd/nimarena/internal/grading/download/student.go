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

// IDs returns all of the student's IDs.
func (s *Student) IDs() []StudentID { return append([]StudentID{s.ID}, s.Also...) }

var notLetters = regexp.MustCompile(`[^\pL\pM\pN]+`)

// Letters returns a name as Canvas writes it in a file's name: "Lee, Ann" is leeann.
func Letters(name string) string {
	return notLetters.ReplaceAllString(strings.ToLower(norm.NFC.String(name)), "")
}

// IsCalled reports whether a name has the same [Letters] as the student's name. A name with no
// letters matches nobody.
func (s *Student) IsCalled(name string) bool {
	return Letters(name) != "" && Letters(name) == Letters(s.Name)
}

// union returns all the given items in sorted order, each of them once.
func union[T ~string](a, b []T, more ...T) []T {
	all := slices.Concat(a, b, more)
	slices.Sort(all)
	return slices.Compact(all)
}

// Labels returns a unique name for each student. Students with the same name get their number
// added.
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
