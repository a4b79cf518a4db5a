package download

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// A Person is a student, as far as the download names one.
type Person struct{ Name, ID, Email string }

// A claim is what a course system reads in the name of one entry of its download.
type claim struct {
	key     string // the same for all entries of one submission
	people  []Person
	late    bool
	attempt string // sorts by time; only the latest is graded
	// name is the student's own name for a file. It is empty for a folder, whose contents are theirs.
	name     string
	suffixed bool   // the system may have added to that name
	typed    bool   // the entry is text or a link that was typed in, and no file of theirs
	ignored  bool   // the entry is the system's own
	feedback string // the name under which feedback can be uploaded
}

// A listing is the top of a download.
type listing struct {
	fsys    fs.FS
	name    string // of its folder or its zip file, without an extension
	entries []fs.DirEntry
	entry   string // the name of the file to prefer
	certain bool   // the user has named the system
}

// A system is a course system. Its read returns a claim for each entry that it knows, by the entry's name.
type system struct {
	name, title string
	read        func(listing) (map[string]claim, error)
}

// systems are tried in turn on the entries that are left.
func systems() []system {
	return []system{
		{"moodle", "Moodle", readMoodle},
		{"blackboard", "Blackboard", readBlackboard},
		{"brightspace", "Brightspace", readBrightspace},
		{"gradescope", "Gradescope", readGradescope},
		{"github", "GitHub Classroom", readGitHub},
		{"canvas", "Canvas", readCanvas},
		{Plain, "plain files and folders", readPlain},
	}
}

// Plain is the system in which each file or folder is one student's.
const Plain = "plain"

// ParseSystem checks the name of a course system.
func ParseSystem(name string) (string, error) {
	var names []string
	for _, s := range systems() {
		names = append(names, s.name)
	}
	name = strings.ToLower(name)
	if !slices.Contains(names, name) {
		return "", fmt.Errorf("choose one of %s", strings.Join(names, ", "))
	}
	return name, nil
}

func readPlain(l listing) (map[string]claim, error) {
	claims := map[string]claim{}
	for _, e := range l.entries {
		claims[e.Name()] = claim{key: e.Name(), people: []Person{{Name: e.Name()}}, name: fileName(e, e.Name())}
	}
	return claims, nil
}

// fileName returns name for a file, and nothing for a folder.
func fileName(e fs.DirEntry, name string) string {
	if e.IsDir() {
		return ""
	}
	return cmp.Or(name, e.Name())
}
