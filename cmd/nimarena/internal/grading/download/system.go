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

// A claim is what a course system reads in the name of one entry of its download.
type claim struct {
	Receipt // entries with the same first sender are one submission

	path string // of the entry; empty if the download lists work that it does not have
	// name is the student's own name for a file. It is empty for a folder, whose contents are theirs.
	name    string
	typed   bool // the entry is text or a link that was typed in, and no file of theirs
	ignored bool // the entry is the system's own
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
	fsys    fs.FS
	name    string // of its folder or its zip file, without an extension
	entries []fs.DirEntry
	certain bool // the user has named the system
}

// A system is a course system. Its read returns a claim for each entry that it knows.
type system struct {
	name, title string
	read        func(listing) ([]claim, error)
}

// The systems that other packages tell apart.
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

// Sender returns the student whom a download shows by a name, and perhaps by an id and an address.
// The numbers of Canvas, Moodle and Brightspace mean nothing outside them, nor does a GitHub login.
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

// extension is that of a source or an archive. After any other dot a login goes on, as in ann.lee.
var extension = regexp.MustCompile(`(?i)\.(py|ipynb|java|[cm]?js|go|c|cpp|cs|rb|rs|zip|tar|tgz|tar\.gz|rar|7z)$`)

func readPlain(l listing) (claims []claim, err error) {
	for _, e := range l.entries {
		claims = append(claims, newClaim(e, "", Sender(Plain, e.Name(), "", "")))
	}
	return claims, nil
}
