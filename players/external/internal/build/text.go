package build

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/internal/textfile"
)

// A decoded is a source's text, and its encoding if that was guessed.
type decoded struct{ text, guess string }

// Text returns a source's text, with plain line ends. It is empty if the file cannot be read.
func (j *Job) Text(path string) string {
	d, known := j.texts[path]
	if known {
		return d.text
	}
	data := j.Sources[path]
	if data == nil {
		data, _ = j.Read(path) // Follow reports that, for a file that is needed
	}
	text, guess, err := textfile.Decode(data, j.Encoding)
	if err != nil {
		text, guess, _ = textfile.Decode(data, "") // one student of a class may have another encoding
	}
	text = textfile.PlainLines(text)
	j.texts[path] = decoded{text, guess}
	return text
}

// SetText lays another text over a source.
func (j *Job) SetText(path, text string) {
	j.Overlay[path] = []byte(text)
	j.texts[path] = decoded{text: text}
}

// Guessed reports whether the encoding of a file that was read had to be guessed.
func (j *Job) Guessed(path string) bool { return j.texts[path].guess != "" }

// Misread returns a note for each source whose encoding was guessed, if more than comments depend on that.
func (j *Job) Misread(l *Language) (notes []string) {
	for _, path := range j.Sources.Paths() {
		if j.Guessed(path) && l.Has(path) && !IsASCII(l.WithoutComments(path, []byte(j.Text(path)))) {
			notes = append(notes, textfile.Misread(prose.SafeName(filepath.Base(path)), j.texts[path].guess))
		}
	}
	return notes
}

// Recoded returns the texts that an interpreter must take in place of what the
// files hold, by the original paths. In a Folder, a bot may load any neighbour.
func (j *Job) Recoded(l *Language) map[string]string {
	paths := j.Sources.Paths()
	if j.Folder != "" {
		paths = append(paths, j.Neighbours(filepath.Dir(j.Path), l.Extensions[0])...)
	}
	texts := map[string]string{}
	for _, path := range paths {
		data, _ := j.Read(path) // then the interpreter says what is wrong
		if l.Has(path) && j.Text(path) != string(data) {
			texts[path] = j.Text(path)
		}
	}
	return texts
}

// IsASCII reports whether text is the same in every encoding.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
