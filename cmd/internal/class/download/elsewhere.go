package download

import (
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
)

// otherPlace says where a bot may be that was not looked for there, if anywhere.
func (s *Submission) otherPlace(w *Work) string {
	if s.typed {
		return "in what was typed into the course system"
	}
	if w.Unclear {
		return ""
	}
	packed := filter(w.files, isPacked)
	switch {
	case len(packed) > 0:
		return "in " + w.list(packed) + ", which was not unpacked"
	case s.retried:
		return "in an earlier attempt"
	case slices.ContainsFunc(s.parts, s.hasLink):
		return "behind a link"
	}
	return ""
}

var (
	// packedStart is how zip, gzip, bzip2, xz, zstd, RAR and 7z files begin, in hexadecimal.
	packedStart = regexp.MustCompile(`^(504b0304|1f8b|425a68|fd377a585a|28b52ffd|52617221|377abcaf)`)
	document    = regexp.MustCompile(`(?i)\.(docx|pptx|xlsx|od[tps]|pages)$`)
)

// isPacked reports whether a file is an archive under a name that does not say so, such as hw.tar(1).gz.
func isPacked(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 8)) // the unreadable is no archive
	return packedStart.MatchString(hex.EncodeToString(start)) && !document.MatchString(path)
}

func (s *Submission) hasLink(p part) (found bool) {
	info, err := fs.Lstat(s.class.fsys, p.path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return true
	}
	_ = fs.WalkDir(s.class.fsys, p.path, func(_ string, d fs.DirEntry, err error) error { // the unreadable has none
		found = found || err == nil && d.Type()&fs.ModeSymlink != 0
		return nil
	})
	return found
}
