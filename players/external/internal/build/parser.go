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

// A Parser runs a script that parses sources in the script's own language, without running them.
// The script gets two arguments: the task, which is "syntax" or "names", and a JSON file that maps
// each path to its pieces of code. A notebook has a piece for each cell, and any other file has
// one.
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

// OutsideNames implements [Language].OutsideNames. It reads the bot's file, and those of the paths
// that are really imported. The paths were found by a pattern, which also matches an import in a
// comment, or in code that runs only when the file is the main program.
func (p Parser) OutsideNames(ctx context.Context, job *Job, paths []string) ([]string, error) {
	reached := paths
	if slices.Contains(paths, job.Path) {
		reached = []string{job.Path}
	}

	for {
		names, err := p.run(ctx, job, "names", reached)
		if err != nil {
			return nil, errors.New("reading its sources: " + err.Error()) // the script skips broken sources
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

// isImported reports whether one of the outside names refers to the file at path.
func isImported(path string, names []string) bool {
	standsForFolder := Stem(path) == "__init__" || Stem(path) == "index"
	if standsForFolder && Mentions(names, filepath.Base(filepath.Dir(path))) {
		return true
	}
	return Mentions(names, Stem(path))
}

// run gives the script a task, and returns the lines that it prints.
func (p Parser) run(ctx context.Context, job *Job, task string, paths []string) ([]string, error) {
	launch, err := p.Launch(ctx, job.Host)
	if err != nil {
		return nil, err
	}

	sources := map[string][]string{}
	for _, path := range paths {
		sources[path] = p.Pieces(path, job.Text(path))
	}

	data, _ := json.Marshal(sources) // strings always marshal
	dir, err := job.Cache.NewFolder(Files{"sources": data})
	if err != nil {
		return nil, err
	}

	launch.Argv = append(launch.Argv, task, filepath.Join(dir, "sources"))
	launch.View = sandbox.View{Dir: dir, Readable: append(slices.Clip(launch.View.Readable), dir)}
	out, err := job.Compile(ctx, launch)
	return strings.FieldsFunc(out, unicode.IsControl), err
}
