package build

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
)

// A decoded is a source's text.
type decoded struct {
	text        string
	hasBadBytes bool // whether some bytes were not text, and were replaced
}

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
	text, err := disk.DecodeText(data, j.Encoding)
	text = disk.PlainLines(text)
	j.texts[path] = decoded{text: text, hasBadBytes: err != nil}
	return text
}

// SetText lays another text over a source.
func (j *Job) SetText(path, text string) {
	j.Overlay[path] = []byte(text)
	j.texts[path] = decoded{text: text}
}

// HasBadBytes reports whether a file that was read had bytes that are not text in its encoding.
func (j *Job) HasBadBytes(path string) bool { return j.texts[path].hasBadBytes }

// Misread returns a note for each source that has bad bytes outside its comments.
func (j *Job) Misread(l *Language) (notes []string) {
	for _, path := range j.Sources.Paths() {
		if !j.HasBadBytes(path) || !l.Has(path) {
			continue
		}
		if strings.ContainsAny(l.WithoutComments(path, []byte(j.Text(path))), "\x00\ufffd") {
			notes = append(notes, prose.SafeName(filepath.Base(path))+
				" is not UTF-8, so some of its characters could not be read. Save it as UTF-8.")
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

// LayOverRecoded has a shell command find the sources in UTF-8, so that an accent does not stop
// its compiler. A source that names its own encoding stays as it is.
func (j *Job) LayOverRecoded(l *Language) {
	for path, text := range j.Recoded(l) {
		if l.NamesEncoding == nil || !l.NamesEncoding(text) {
			j.SetText(path, text)
		}
	}
}

// IsASCII reports whether text is the same in every encoding.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
