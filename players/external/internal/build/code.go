package build

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// cLike matches a comment or a string literal in a language such as Go or JavaScript.
var cLike = regexp.MustCompile("(?s)//[^\n]*|/\\*.*?\\*/|`[^`]*`" + `|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)

// WithoutCComments removes comments that are written as in C, and keeps the literals.
func WithoutCComments(_ string, source []byte) string { return DropComments(cLike, source) }

// DropComments replaces each comment with a space. The pattern must match string literals too, so
// that a comment sign inside a string is left alone. A match that starts with a slash is a comment.
func DropComments(commentOrLiteral *regexp.Regexp, source []byte) string {
	return commentOrLiteral.ReplaceAllStringFunc(disk.SourceText(source), func(s string) string {
		if s[0] == '/' {
			return " "
		}
		return s
	})
}

// Beside returns the files with that extension in the folder of the bot's file, that file included.
// If the bot has no Folder, or is compiled Alone, Beside returns at most the bot's file.
func (j *Job) Beside(extension string) []string {
	paths := j.Neighbours(filepath.Dir(j.Path), extension)
	if j.Folder != "" && !j.Alone {
		return paths
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path != j.Path })
}

// Mentions reports whether one of the names contains the parts of wanted. For example,
// java/util/Random mentions util.Random.
func Mentions(names []string, wanted string) bool {
	wanted = dots.Replace("." + wanted + ".")
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(dots.Replace("."+name+"."), wanted)
	})
}

// StartsAny reports whether one of the names starts with the parts of wanted. For example,
// os/exec.Command starts with os.exec.
func StartsAny(names []string, wanted string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(dots.Replace(name+"."), dots.Replace(wanted+"."))
	})
}

// dots replaces each language's separator between the parts of a name with a dot.
var dots = strings.NewReplacer("/", ".", "$", ".")
