package build

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
)

// A decoded is a source that has been converted to UTF-8.
type decoded struct {
	text        string
	hasBadBytes bool // whether some bytes were not text, and were replaced
}

// Text returns a source as UTF-8, with "\n" line ends. It returns "" if the file cannot be read.
func (j *Job) Text(path string) string {
	d, known := j.texts[path]
	if known {
		return d.text
	}

	data := j.Sources[path]
	if data == nil {
		data, _ = j.Read(path) // Follow reports the error, if the file is needed
	}

	text, err := disk.DecodeText(data, j.Encoding)
	text = disk.PlainLines(text)
	j.texts[path] = decoded{text: text, hasBadBytes: err != nil}
	return text
}

// SetText replaces a source with another text, through the Overlay.
func (j *Job) SetText(path, text string) {
	j.Overlay[path] = []byte(text)
	j.texts[path] = decoded{text: text}
}

// HasBadBytes reports whether a file that was read had bytes that are not text in its encoding.
func (j *Job) HasBadBytes(path string) bool { return j.texts[path].hasBadBytes }

// EncodingNotes returns a note for each source that has bad bytes outside its comments.
func (j *Job) EncodingNotes(lang *Language) (notes []string) {
	for _, path := range j.Sources.Paths() {
		if !j.HasBadBytes(path) || !lang.Has(path) {
			continue
		}
		if strings.ContainsAny(lang.WithoutComments(path, []byte(j.Text(path))), "\x00\ufffd") {
			notes = append(notes, prose.SafeName(filepath.Base(path))+
				" is not UTF-8, so some of its characters could not be read. Save it as UTF-8.")
		}
	}
	return notes
}

// Recoded returns the text of each source whose bytes are not plain UTF-8, by its original path. An
// interpreter must use these texts in place of the files. A bot with a Folder may load any file
// beside its own, so those are included.
func (j *Job) Recoded(lang *Language) map[string]string {
	paths := j.Sources.Paths()
	if j.Folder != "" {
		paths = append(paths, j.Neighbours(filepath.Dir(j.Path), lang.Extensions[0])...)
	}

	texts := map[string]string{}
	for _, path := range paths {
		data, _ := j.Read(path) // the interpreter reports a file that it cannot read
		if lang.Has(path) && j.Text(path) != string(data) {
			texts[path] = j.Text(path)
		}
	}
	return texts
}

// OverlayRecoded replaces the sources with their UTF-8 texts, so that an accent does not stop a
// compiler that a shell command runs. A source that declares its own encoding stays as it is.
func (j *Job) OverlayRecoded(l *Language) {
	for path, text := range j.Recoded(l) {
		if l.NamesEncoding == nil || !l.NamesEncoding(text) {
			j.SetText(path, text)
		}
	}
}

// IsASCII reports whether text has only ASCII characters.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
