package external

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// command prepares a program that speaks the protocol itself. Arguments that
// name files are taken for its own.
func (j *job) command(context.Context) (*Program, error) {
	argv := slices.Clone(j.Command)
	if j.Path != "" {
		argv = []string{j.Path}
	}
	program, err := exec.LookPath(argv[0])
	if err != nil && j.Path != "" {
		return nil, fmt.Errorf("%s is not executable, nor a .go, .py, .java or .js file", j.shown)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoToolchain, err)
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	dir = resolve(dir)
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(dir, path)
	}
	l := launch{view: sandbox.View{Dir: dir, Readable: sandbox.Toolchain(absolute(program))}}
	own := files{}
	for i, arg := range argv {
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() && (i > 0 || filepath.Base(arg) != arg) {
			l.view.Readable = append(l.view.Readable, absolute(arg))
			own[arg], _ = readFile(arg) // one that is too large to read just adds nothing to the digest
		}
	}
	l.argv = append([]string{absolute(program)}, argv[1:]...)
	return j.program(l, own), nil
}
