package download

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/internal/disk"
)

const gradescopeMetadata = "submission_metadata.yml"

var gradescopeFolder = regexp.MustCompile(`^submission_\d+$`)

// A gradescopeSubmission is one item of the metadata. Its keys are Ruby symbols, so each starts
// with a colon.
type gradescopeSubmission struct {
	CreatedAt  string `yaml:":created_at"`
	Submitters []struct {
		Name  string `yaml:":name"`
		SID   string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
}

func readGradescope(l listing) ([]claim, error) {
	metadata, err := readMetadata(l.fsys)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", gradescopeMetadata, err)
	}

	found := map[string]claim{}
	for _, e := range l.entries {
		found[e.Name()] = newClaim(e, "")
		if gradescopeFolder.MatchString(e.Name()) && metadata[e.Name()].Submitters == nil {
			metadata[e.Name()] = gradescopeSubmission{}
		}
	}

	claims := []claim{{path: gradescopeMetadata, ignored: true}}
	shared := sharedSIDs(metadata)
	for _, name := range slices.Sorted(maps.Keys(metadata)) {
		c := found[name] // It has no path if the download lacks the folder.
		c.At = gradescopeTime(metadata[name].CreatedAt)
		for _, s := range metadata[name].Submitters {
			if shared[s.SID] {
				s.SID = ""
			}
			c.Senders = append(c.Senders, Sender("gradescope", cmp.Or(s.Name, s.Email, name), s.SID, s.Email))
		}

		if c.Senders == nil {
			c.Senders = append(c.Senders, Sender("gradescope", name, "", ""))
		}
		claims = append(claims, c)
	}
	return claims, nil
}

// sharedSIDs finds the student IDs that two people have typed, such as 0. Those identify nobody.
func sharedSIDs(metadata map[string]gradescopeSubmission) map[string]bool {
	shared, holders := map[string]bool{}, map[string]string{}
	for _, submission := range metadata {
		for _, s := range submission.Submitters {
			who := cmp.Or(s.Email, s.Name)
			shared[s.SID] = shared[s.SID] || cmp.Or(holders[s.SID], who) != who
			holders[s.SID] = who
		}
	}
	return shared
}

// gradescopeTime reads 2026-04-26 17:34:00.861687000 Z. Without a time it returns the zero one.
func gradescopeTime(text string) time.Time {
	text = strings.ReplaceAll(strings.Replace(text, " ", "T", 1), " ", "")
	at, _ := time.Parse(time.RFC3339, text)
	return at
}

func readMetadata(fsys fs.FS) (map[string]gradescopeSubmission, error) {
	data, err := fs.ReadFile(fsys, gradescopeMetadata)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}

	var listed map[string]gradescopeSubmission
	err = yaml.Unmarshal([]byte(disk.SourceText(data)), &listed)
	if listed == nil {
		listed = map[string]gradescopeSubmission{}
	}
	return listed, err
}
