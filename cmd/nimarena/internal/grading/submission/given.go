package submission

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external"
)

// checksumsName is the file in which a folder of the course's files lists them. A student
// who works in that very folder has no other record of what they were given.
const checksumsName = ".checksums"

// codeHash returns a hash of a source without its comments and spacing. Python's indentation counts.
func codeHash(path string) string {
	var code strings.Builder
	for line := range strings.Lines(external.Code(path, ReadFile(path))) {
		words := strings.Fields(line)
		if len(words) > 0 && external.Language(path) == "python" {
			indentation, _, _ := strings.Cut(line, words[0])
			code.WriteString("\n" + indentation)
		}
		code.WriteString(strings.Join(words, ""))
	}
	return Hash([]byte(code.String()))
}

// codeHashesIn returns the codeHash of each source in a folder, by its name.
func codeHashesIn(dir string) map[string]string {
	code := map[string]string{}
	files, _ := List(dir) // Any error is reported when the submission is built.
	for _, path := range filter(files, external.IsSource) {
		code[filepath.Base(path)] = codeHash(path)
	}
	return code
}

// WriteChecksums records what a folder of the course's files holds now.
func WriteChecksums(dir string) error {
	data, _ := json.Marshal(codeHashesIn(dir)) // A map of strings always encodes.
	return os.WriteFile(filepath.Join(dir, checksumsName), data, 0o666)
}

// given returns the names and the code hashes of the course's sources, for a student who works in dir.
func (c Chooser) given(dir string) (names, code []string) {
	for _, course := range c.Course {
		var listed map[string]string
		if disk.Resolve(course) == disk.Resolve(dir) {
			_ = json.Unmarshal(ReadFile(filepath.Join(course, checksumsName)), &listed) // The file may be missing.
		} else {
			listed = codeHashesIn(course)
		}
		names = slices.AppendSeq(names, maps.Keys(listed))
		code = slices.AppendSeq(code, maps.Values(listed))
	}
	return names, code
}

var mainProgram = regexp.MustCompile(`__main__|require\.main|\b(void|func)\s+main\b`)

// HasMain reports whether the bot's file seems to be a program too. Then some of its code may never play.
func (s *Contents) HasMain() bool {
	return mainProgram.MatchString(external.Code(s.Bot, ReadFile(s.Bot)))
}

// Forbidden tells a student that their bot uses, or may use, something that the course forbids.
func Forbidden(use external.Use) string {
	if use.Through == "" {
		return "the bot uses " + use.Name + ", which the course forbids"
	}
	return "the bot may use " + use.Name + ", which the course forbids, through " + use.Through
}
