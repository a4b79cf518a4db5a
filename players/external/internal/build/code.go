package build

import (
	"context"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/textfile"
	"github.com/nimarena/nimarena/players/external/internal/cache"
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

// Beside returns the bot's file or, in a Folder, all those beside it with that extension.
func (j *Job) Beside(extension string) []string {
	paths := j.Neighbours(filepath.Dir(j.Path), extension)
	return slices.DeleteFunc(paths, func(path string) bool { return j.Folder == "" && path != j.Path })
}

// Parse runs a script that reads sources with its language's parser, and runs none of them.
// Its last argument is a JSON file with the pieces of code of each path. Parse returns the words that it prints.
func (j *Job) Parse(ctx context.Context, l Launch, paths []string, pieces func(string) []string) ([]string, error) {
	sources := map[string][]string{}
	for _, path := range paths {
		sources[path] = pieces(path)
	}
	data, _ := json.Marshal(sources) // strings always marshal
	dir, err := j.Cache.NewFolder(cache.Files{"sources": data})
	if err != nil {
		return nil, err
	}
	l.Argv = append(l.Argv, filepath.Join(dir, "sources"))
	l.View = sandbox.View{Dir: dir, Readable: append(slices.Clip(l.View.Readable), dir)}
	out, err := j.Compile(ctx, l)
	return strings.Fields(out), err
}
