package submission

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/nimarena/nimarena/players/external"
)

// Restore copies a flat export's files under parent with the names that the
// student gave them, where there are several that must find each other.
func (s *Submission) Restore(parent string) error {
	if s.Folder != "" || len(s.files) < 2 {
		return nil
	}
	contents, sum, bot := map[string][]byte{}, sha256.New(), ""
	for _, f := range s.files {
		data, err := os.ReadFile(f.path)
		if err != nil {
			return err
		}
		name := f.name
		_, taken := contents[name]
		if taken || !filepath.IsLocal(name) || name == "." {
			name = filepath.Base(f.path)
		}
		contents[name] = data
		if f.path == s.Bot {
			bot = name
		}
		fmt.Fprintf(sum, "%q %q", f.path, data)
	}
	s.Folder = filepath.Join(parent, fmt.Sprintf("%.6x", sum.Sum(nil)))
	if err := os.MkdirAll(s.Folder, 0o777); err != nil {
		return err
	}
	for name, data := range contents {
		if err := os.WriteFile(filepath.Join(s.Folder, name), data, 0o666); err != nil {
			return err
		}
	}
	if bot != "" {
		s.Bot = filepath.Join(s.Folder, bot)
	}
	return nil
}

// Source returns the bot for building, kept apart from the rest of its class.
func (s *Submission) Source(class []*Submission) external.Source {
	source := external.Source{Path: s.Bot, Folder: s.Folder}
	for _, other := range class {
		if other != s {
			source.Others = append(source.Others, other.Paths...)
		}
	}
	return source
}
