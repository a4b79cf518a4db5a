package build

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// LaunchCommand prepares a program that is ready to run, in the current folder.
// Arguments that name files are taken for its own.
func LaunchCommand(j *Job, argv []string) (Launch, error) {
	program, err := exec.LookPath(argv[0])
	if err != nil {
		return Launch{}, fmt.Errorf("%w: %w", ErrNoToolchain, err)
	}
	dir, err := os.Getwd()
	if err != nil {
		return Launch{}, err
	}
	dir = disk.Resolve(dir)
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(dir, path)
	}
	l := Launch{Argv: append([]string{absolute(program)}, argv[1:]...)}
	l.View = sandbox.View{Dir: dir, Readable: sandbox.Toolchain(absolute(program))}
	if j.Folder != "" {
		l.View.Readable = append(l.View.Readable, j.Folder)
	}
	j.Sources = Files{}
	for i, arg := range argv {
		info, err := os.Stat(arg)
		onPath := i == 0 && filepath.Base(arg) == arg
		if err == nil && info.Mode().IsRegular() && !onPath {
			l.View.Readable = append(l.View.Readable, absolute(arg))
			j.Sources[arg], _ = ReadFile(arg) // one that is too large just adds nothing to the digest
		}
	}
	return l, nil
}
