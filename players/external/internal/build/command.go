package build

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// LaunchCommand returns how to run a program that needs no building. It runs in the current folder.
// The files that its arguments name count as the bot's own.
func LaunchCommand(job *Job, argv []string) (Launch, error) {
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

	launch := Launch{Argv: append([]string{absolute(program)}, argv[1:]...)}
	launch.View = sandbox.View{Dir: dir, Readable: sandbox.Toolchain(absolute(program))}
	if job.Folder != "" {
		launch.View.Readable = append(launch.View.Readable, job.Folder)
	}

	job.Sources = Files{}
	for i, arg := range argv {
		info, err := os.Stat(arg)
		onPath := i == 0 && filepath.Base(arg) == arg
		if err == nil && info.Mode().IsRegular() && !onPath {
			launch.View.Readable = append(launch.View.Readable, absolute(arg))
			job.Sources[arg], _ = ReadFile(arg) // a file that is too large adds nothing to the digest
		}
	}
	return launch, nil
}
