package handout

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players/external"
)

// A file of an included folder is handed out only if it is a source, has one
// of these extensions or names, or is listed under hand_out in the course file.
var (
	allowedExtensions = strings.Fields(`.class .jar .c .h .cpp .hpp .cs .kt .rb .rs .ts .sh .bat
		.txt .md .pdf .docx .html .css .png .jpg .jpeg .gif .svg .csv .json .xml .toml .gradle .properties`)
	allowedNames = strings.Fields("go.mod go.sum makefile readme license")
)

// withheldWords are words in a path that mark a file as a spare copy, or as not meant for students.
var withheldWords = strings.Fields("bak backup old orig copy solution solutions private hidden")

// A LeftOut is a file of an included folder that the handout does not have.
type LeftOut struct{ Name, Why string }

// addIncluded adds the course's own files, both for the student to use and as the originals for their check.
func (h *Handout) addIncluded() error {
	for _, dir := range h.Include {
		paths, err := submission.List(dir)
		if err != nil {
			return err
		}

		for _, file := range paths {
			name, _ := filepath.Rel(dir, file) // List returns only paths inside dir.
			name = filepath.ToSlash(name)

			// A private path shows that include names the wrong folder, so it is refused even if it would be left out.
			if err := h.secrets.checkPath(file); err != nil {
				return err
			}
			if why := h.whyLeftOut(name, paths); why != "" {
				h.LeftOut = append(h.LeftOut, LeftOut{Name: name, Why: why})
				continue
			}

			if err := h.add(name, file); err != nil {
				return err
			}
			if name != taskName {
				h.files[path.Join(givenDir, name)] = h.files[name]
			}
		}
	}
	return nil
}

// whyLeftOut says why a file is not on the allow-list, or returns "" if it is.
// The list others holds all the files of the same included folder.
func (h *Handout) whyLeftOut(name string, others []string) string {
	if h.isListed(name) {
		return ""
	}

	lower := strings.ToLower(name)
	isAllowed := external.IsSource(name) || slices.Contains(allowedExtensions, path.Ext(lower)) ||
		slices.Contains(allowedNames, path.Base(lower))
	if !isAllowed {
		return "it is not a source, a document or a known kind of data"
	}

	for word := range strings.FieldsFuncSeq(lower, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains(withheldWords, word) {
			return fmt.Sprintf("its name has the word %q", word)
		}
	}

	// A class may have been compiled while its source still had the solution in it.
	isItsSource := func(other string) bool { return filepath.Base(other) == classOf(name)+".java" }
	if classOf(name) != "" && slices.ContainsFunc(others, isItsSource) {
		return "students compile it from its source"
	}
	return ""
}

// isListed reports whether the course file names a file under hand_out.
func (h *Handout) isListed(name string) bool {
	return slices.ContainsFunc(h.Course.HandOut, func(listed string) bool { return submission.HasName(name, listed) })
}

// classOf returns the top-level class of a compiled Java file, or "" for any other file.
func classOf(name string) string {
	class, isCompiled := strings.CutSuffix(path.Base(name), ".class")
	if !isCompiled {
		return ""
	}
	class, _, _ = strings.Cut(class, "$")
	return class
}

// add packs the file at the path from under a name, and refuses a private
// file. Every file of the course must enter the handout through add.
func (h *Handout) add(name, from string) error {
	if err := h.secrets.checkPath(from); err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := h.secrets.checkContent(from, data, h.isListed(filepath.ToSlash(from))); err != nil {
		return err
	}

	h.files[name] = data
	return nil
}
