package download

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/internal/textfile"
)

const (
	gradescopeMetadata = "submission_metadata.yml"
	largestMetadata    = 256 << 20
)

var gradescopeFolder = regexp.MustCompile(`^submission_\d+$`)

// The keys are Ruby's symbols, whose colon is part of the name.
type gradescopeSubmission struct {
	Submitters []struct {
		Name  string `yaml:":name"`
		SID   string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
}

func readGradescope(l listing) (map[string]claim, error) {
	metadata, err := readMetadata(l.fsys)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", gradescopeMetadata, err)
	}
	claims := map[string]claim{gradescopeMetadata: {ignored: true}}
	for _, e := range l.entries {
		c := claim{key: e.Name(), name: fileName(e, e.Name())}
		for _, s := range metadata[e.Name()].Submitters {
			c.people = append(c.people, Person{Name: cmp.Or(s.Name, s.Email, e.Name()), ID: s.SID, Email: s.Email})
		}
		if c.people == nil && gradescopeFolder.MatchString(e.Name()) {
			c.people = []Person{{Name: e.Name()}}
		}
		if c.people != nil {
			claims[e.Name()] = c
		}
	}
	return claims, nil
}

func readMetadata(fsys fs.FS) (metadata map[string]gradescopeSubmission, err error) {
	f, err := fsys.Open(gradescopeMetadata)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := textfile.ReadAll(io.LimitReader(f, largestMetadata))
	if err != nil {
		return nil, err
	}
	err = yaml.Unmarshal(data, &metadata)
	return metadata, err
}
