package build

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// A Parser is a script that reads sources with its language's parser, and runs none of them. Its
// arguments are a task, "syntax" or "names", and a JSON file with the pieces of code of each path.
type Parser struct {
	Extension string
	Launch    func(ctx context.Context, h *Host) (Launch, error)
	Pieces    func(path, text string) []string
}

// CompileAll checks the syntax of the sources beside the bot.
func (p Parser) CompileAll(ctx context.Context, j *Job) error {
	_, err := p.run(ctx, j, "syntax", j.Beside(p.Extension))
	return err
}

// OutsideNames reads the bot's file, and those of the paths that its imports really lead to.
// The rest were proposed by a pattern, which also matches a comment or a main guard.
func (p Parser) OutsideNames(ctx context.Context, j *Job, paths []string) ([]string, error) {
	reached := paths
	if slices.Contains(paths, j.Path) {
		reached = []string{j.Path}
	}
	for {
		names, err := p.run(ctx, j, "names", reached)
		if err != nil {
			return nil, errors.New("reading its sources: " + err.Error()) // the script passes over a broken one
		}
		more := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			return slices.Contains(reached, path) || !isImported(path, names)
		})
		if len(more) == 0 {
			return names, nil
		}
		reached = append(reached, more...)
	}
}

func isImported(path string, names []string) bool {
	standsForFolder := Stem(path) == "__init__" || Stem(path) == "index"
	return Mentions(names, Stem(path)) || standsForFolder && Mentions(names, filepath.Base(filepath.Dir(path)))
}

// run returns the lines that the script prints.
func (p Parser) run(ctx context.Context, j *Job, task string, paths []string) ([]string, error) {
	l, err := p.Launch(ctx, j.Host)
	if err != nil {
		return nil, err
	}
	sources := map[string][]string{}
	for _, path := range paths {
		sources[path] = p.Pieces(path, j.Text(path))
	}
	data, _ := json.Marshal(sources) // strings always marshal
	dir, err := j.Cache.NewFolder(Files{"sources": data})
	if err != nil {
		return nil, err
	}
	l.Argv = append(l.Argv, task, filepath.Join(dir, "sources"))
	l.View = sandbox.View{Dir: dir, Readable: append(slices.Clip(l.View.Readable), dir)}
	out, err := j.Compile(ctx, l)
	return strings.FieldsFunc(out, unicode.IsControl), err
}
