package build

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

var cLike = regexp.MustCompile("(?s)//[^\n]*|/\\*.*?\\*/|`[^`]*`" + `|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)

// WithoutCComments removes comments that are written as in C, and keeps the literals.
func WithoutCComments(_ string, source []byte) string { return DropComments(cLike, source) }

// DropComments removes the matches of a pattern for comments and literals that start with a slash.
func DropComments(commentOrLiteral *regexp.Regexp, source []byte) string {
	return commentOrLiteral.ReplaceAllStringFunc(disk.SourceText(source), func(s string) string {
		if s[0] == '/' {
			return " "
		}
		return s
	})
}

// Beside returns the files with that extension beside the bot's, and its own. For
// a lone file, or one that is compiled Alone, it returns at most that file.
func (j *Job) Beside(extension string) []string {
	paths := j.Neighbours(filepath.Dir(j.Path), extension)
	if j.Folder != "" && !j.Alone {
		return paths
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path != j.Path })
}

// Mentions reports whether one of the names has the wanted parts, as java/util/Random has util.Random.
func Mentions(names []string, wanted string) bool {
	wanted = dots.Replace("." + wanted + ".")
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(dots.Replace("."+name+"."), wanted)
	})
}

// StartsAny reports whether one of the names starts with the wanted parts, as os/exec.Command does with os.exec.
func StartsAny(names []string, wanted string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(dots.Replace(name+"."), dots.Replace(wanted+"."))
	})
}

// dots joins the parts of a name in one way, whatever its language.
var dots = strings.NewReplacer("/", ".", "$", ".")
