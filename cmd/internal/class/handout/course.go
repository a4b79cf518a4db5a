// Package handout writes the classic Java assignment, ready to hand out.
package handout

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/nimarena/nimarena/examples/gradescope"
	"github.com/nimarena/nimarena/players/external"
)

//go:embed template
var template embed.FS

// Write makes the assignment in a new or empty folder, all of it or none. It
// reports whether it could add this program, which Gradescope needs for Linux.
func Write(ctx context.Context, dir string) (hasProgram bool, err error) {
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("%s exists, and is left as it is: choose a new folder", dir)
	}
	draft, err := os.MkdirTemp("", "nimarena-course-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(draft)
	files, _ := fs.Sub(template, "template") // it is a valid name
	if err := errors.Join(os.CopyFS(draft, files), os.CopyFS(draft, gradescope.Scripts)); err != nil {
		return false, err
	}
	if err := compileGenius(ctx, draft); err != nil {
		return false, err
	}
	for _, script := range []string{"setup.sh", "run_autograder"} {
		if err := os.Chmod(filepath.Join(draft, script), 0o755); err != nil {
			return false, err
		}
	}
	hasProgram = runtime.GOOS == "linux" && runtime.GOARCH == "amd64" && copySelf(draft) == nil
	return hasProgram, os.CopyFS(dir, os.DirFS(draft))
}

// compileGenius compiles for Java 8, so that it runs on every student's JDK.
func compileGenius(ctx context.Context, dir string) error {
	javac, err := exec.LookPath("javac")
	if err != nil {
		return fmt.Errorf("%w: javac is not on PATH; install a JDK, to compile the assignment's Genius",
			external.ErrNoToolchain)
	}
	var out []byte
	for _, target := range [][]string{{"--release", "8"}, {}} { // Java 8 itself has no such flag
		args := slices.Concat(target, []string{
			"-g:none", "-implicit:none", "-sourcepath", "starter", "-d", "starter",
			filepath.Join("private", "GeniusPlayer.java"),
		})
		cmd := exec.CommandContext(ctx, javac, args...)
		cmd.Dir = dir
		out, err = cmd.CombinedOutput()
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("%w: javac cannot compile the assignment's Genius (%w)\n%s", external.ErrNoToolchain, err, out)
}

func copySelf(dir string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	data, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "nimarena"), data, 0o755)
}
