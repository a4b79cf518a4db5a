package submission

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external"
)

// This file finds what else may hold a student's code, besides the files that were chosen.

// MentionsMove reports whether a source has the word move in it. A source without that word is not
// worth loading.
func MentionsMove(source []byte) bool {
	return strings.Contains(strings.ToLower(disk.SourceText(source)), "move")
}

// noteOtherBots looks for other bots beside one that has the name that was asked for.
func (c Chooser) noteOtherBots(ctx context.Context, s *Contents, sources []string) error {
	var otherBots []string
	for _, path := range sources[:min(len(sources), maxLoaded)] {
		isOtherProgram := c.isRequired(path) && !IsCalled(path, c.Entry)
		if isOtherProgram || !MentionsMove(ReadFile(path)) || codeHash(path) == codeHash(s.Bot) {
			continue
		}

		has, err := c.HasMove(ctx, external.Source{Path: path, Folder: s.Dir})
		doesNotLoad := errors.As(err, new(*external.BuildError))
		if err != nil && !doesNotLoad {
			return err
		}

		// A broken file in another upload may be the student's last attempt.
		if has || (doesNotLoad && s.upload(path) != s.upload(s.Bot)) {
			otherBots = append(otherBots, path)
		}
	}

	if len(otherBots) == 0 {
		return nil
	}

	choice := fmt.Sprintf("nimarena graded %s, not %s.", s.list(s.Bot), s.list(otherBots...))
	s.Remarks = append(s.Remarks, choice)
	s.Unread = append(s.Unread, s.list(otherBots...))
	if slices.ContainsFunc(otherBots, func(path string) bool { return s.upload(path) != s.upload(s.Bot) }) {
		s.ReviewReasons = append(s.ReviewReasons, choice)
	}
	return nil
}

// upload returns the innermost archive that a file came in, or nothing.
func (s *Contents) upload(path string) string {
	for dir := filepath.Dir(s.Name(path)); dir != "."; dir = filepath.Dir(dir) {
		if IsArchive(dir) {
			return dir
		}
	}
	return ""
}

// noteVersions gives a reason for review if a source comes in two versions, because only one of
// them can count.
func (s *Contents) noteVersions(sources []string) {
	first := map[string]string{}
	for _, path := range sources {
		name := filepath.Base(path)
		first[name] = cmp.Or(first[name], path)
		isSecondVersion := first[name] != path && name != "__init__.py" && codeHash(first[name]) != codeHash(path)
		if isSecondVersion && s.Problem == "" {
			s.ReviewReasons = append(s.ReviewReasons, "it has two versions of one file: "+s.list(first[name], path))
		}
	}
}

var (
	// packedStart is how zip, gzip, bzip2, xz, zstd, RAR and 7z files begin, in hexadecimal.
	packedStart = regexp.MustCompile(`^(504b0304|1f8b|425a68|fd377a585a|28b52ffd|52617221|377abcaf)`)
	document    = regexp.MustCompile(`(?i)\.(docx|pptx|xlsx|od[tps]|pages)$`)
)

// noteArchives records the archives that were not unpacked, such as hw.jar.
func (s *Contents) noteArchives() {
	packed := filter(s.All, func(path string) bool {
		f, err := os.Open(path)
		if err != nil {
			return false
		}
		defer f.Close()
		start, _ := io.ReadAll(io.LimitReader(f, 8)) // A file that cannot be read is not an archive.
		isPacked := packedStart.MatchString(hex.EncodeToString(start)) && !document.MatchString(path)
		return IsArchive(path) || isPacked
	})

	if len(packed) > 0 {
		s.Unread = append(s.Unread, s.list(packed...)+", which was not unpacked")
		s.Remarks = append(s.Remarks, "nimarena graded the loose files, and did not open "+s.list(packed...)+".")
	}
}
