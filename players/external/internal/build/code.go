package build

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/textfile"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

var cLike = regexp.MustCompile("(?s)//[^\n]*|/\\*.*?\\*/|`[^`]*`" + `|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)

// WithoutCComments removes comments that are written as in C, and keeps the literals.
func WithoutCComments(_ string, source []byte) string { return DropComments(cLike, source) }

// DropComments removes the matches of a pattern for comments and literals that start with a slash.
func DropComments(commentOrLiteral *regexp.Regexp, source []byte) string {
	return commentOrLiteral.ReplaceAllStringFunc(textfile.Source(source), func(s string) string {
		if s[0] == '/' {
			return " "
		}
		return s
	})
}

// WithoutCText also removes each literal that has a space, and so is text rather than a module's name.
func WithoutCText(_ string, source []byte) string {
	return cLike.ReplaceAllStringFunc(textfile.Source(source), func(s string) string {
		if s[0] == '/' || strings.Contains(s, " ") {
			return " "
		}
		return s
	})
}

// CheckEach runs a checker that changes nothing on the bot's file and, in a
// Folder, on its neighbours with that extension. Their paths are its last arguments.
func (j *Job) CheckEach(ctx context.Context, extension string, l Launch) error {
	paths := j.Neighbours(filepath.Dir(j.Path), extension)
	paths = slices.DeleteFunc(paths, func(path string) bool { return j.Folder == "" && path != j.Path })
	if len(paths) == 0 {
		return nil
	}
	l.Argv = append(l.Argv, paths...)
	l.View = sandbox.View{Dir: filepath.Dir(j.Path), Readable: append(l.View.Readable, paths...)}
	_, err := j.Compile(ctx, l)
	return err
}
