package download

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
)

// A claim says that one entry of a download follows a course system's naming, and what that name
// tells.
type claim struct {
	Receipt // entries with the same first sender are one submission

	path string // the entry's path; empty if the download lists a submission that it lacks
	// name is the student's own name for a file. It is empty for a folder, whose contents are theirs.
	name    string
	typed   bool // whether the entry is text or a link that the student typed in
	ignored bool // whether the course system added the entry itself
}

func newClaim(e fs.DirEntry, name string, senders ...Student) claim {
	c := claim{Receipt: Receipt{Senders: senders}, path: e.Name()}
	if !e.IsDir() {
		c.name = cmp.Or(name, e.Name())
	}
	return c
}

// A listing is the top of a download.
type listing struct {
	Reader
	fsys          fs.FS
	name          string // the name of its folder or zip file, without an extension
	entries       []fs.DirEntry
	isNamedSystem bool // whether the user has named the system that is being tried
}

// A system is a course system. Its read returns a claim for each entry that it knows.
type system struct {
	name, title string
	read        func(listing) ([]claim, error)
}

// These are the systems that other packages treat specially.
const (
	Canvas = "canvas"
	Moodle = "moodle"
	Plain  = "plain" // each file or folder is one student's
)

// systems are tried in turn on the entries that are left.
var systems = []system{
	{Moodle, "Moodle", readMoodle},
	{"blackboard", "Blackboard", readBlackboard},
	{"brightspace", "Brightspace", readBrightspace},
	{"gradescope", "Gradescope", readGradescope},
	{"github", "GitHub Classroom", readGitHub},
	{Canvas, "Canvas", readCanvas},
	{Plain, "plain files and folders", readPlain},
}

// ParseSystem checks the name of a course system.
func ParseSystem(name string) (string, error) {
	var names []string
	for _, s := range systems {
		names = append(names, s.name)
	}
	name = strings.ToLower(name)
	if !slices.Contains(names, name) {
		return "", fmt.Errorf("choose one of %s", strings.Join(names, ", "))
	}
	return name, nil
}

// Sender returns the student whom a download names. The id and the email may be empty. The ids of
// Canvas, Moodle, Brightspace and GitHub mean nothing in other systems, so they do not become
// logins.
func Sender(system, name, id, email string) Student {
	s := NewStudent(system, cmp.Or(id, email, name), cmp.Or(name, email, id))
	s.Number = prose.SafeName(id)
	s.Email = prose.SafeLine(email, 300)
	switch system {
	case Plain:
		s.Logins = []string{name, extension.ReplaceAllString(name, "")}
	case "blackboard", "gradescope":
		s.Logins = []string{id, email}
	}

	if email != "" {
		s.Also = []StudentID{NewStudentID(system, email)}
	}
	return s
}

// extension matches the extension of a source or an archive. Any other dot is part of a login, as
// in ann.lee.
var extension = regexp.MustCompile(`(?i)\.(py|ipynb|java|[cm]?js|go|c|cpp|cs|rb|rs|zip|tar|tgz|tar\.gz|rar|7z)$`)

func readPlain(l listing) (claims []claim, err error) {
	for _, e := range l.entries {
		claims = append(claims, newClaim(e, "", Sender(Plain, e.Name(), "", "")))
	}
	return claims, nil
}
