package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// A Recipe is the user's own shell commands for building and running a bot.
type Recipe struct{ Build, Run string }

var (
	fileWord    = regexp.MustCompile(`[^\s"';&|<>()=]+`)
	includeLine = regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"\n]+)"`)
)

// Language returns the recipe as a language without an adapter.
func (r Recipe) Language() *Language {
	return &Language{References: r.references, Prepare: r.prepare}
}

// references returns the files that the commands may name, and the C headers that a file includes.
func (r Recipe) references(job *Job, path string) (paths []string) {
	names := fileWord.FindAllString(r.Build+" "+r.Run, -1)
	for _, m := range includeLine.FindAllStringSubmatch(job.Text(path), -1) {
		names = append(names, m[1])
	}

	for _, name := range names {
		if filepath.IsLocal(name) {
			paths = append(paths, filepath.Join(filepath.Dir(path), name))
		}
	}
	return paths
}

// prepare runs the Build command, unless the cache has its result, and returns how to start Run.
func (r Recipe) prepare(ctx context.Context, job *Job) (Launch, error) {
	// The commands run at the top of the submission.
	job.WorkDir = job.TopDir()
	if err := addFolder(job); err != nil {
		return Launch{}, err
	}

	run, err := LaunchShell(job, r.Run)
	if err != nil {
		return Launch{}, err
	}
	if r.Build == "" {
		return run, job.MakeCopy()
	}

	compiler, err := LaunchShell(job, r.Build)
	if err != nil {
		return Launch{}, err
	}

	key, err := r.key(job, compiler)
	if err != nil {
		return Launch{}, err
	}

	built, err := job.Cache.Get(key, nil, func(dir string) error { return buildInCopy(ctx, job, compiler, dir) })
	if err != nil {
		return Launch{}, err
	}

	// The result may need the compiler's libraries, and the files that its copy only links to.
	run.View.Readable = slices.Concat(run.View.Readable, compiler.View.Readable)
	if job.Folder != "" {
		run.View.Readable = append(run.View.Readable, job.Folder)
	}
	return run, job.UseCopyOf(built)
}

// buildInCopy copies the job's files to the subfolder "out" of dir, and runs the compiler there.
func buildInCopy(ctx context.Context, job *Job, compiler Launch, dir string) error {
	copied, err := job.CopyInto(dir, "out")
	if err != nil {
		return err
	}

	out := filepath.Join(dir, "out")
	compiler.View.Dir = out
	compiler.View.Writable = []string{out}
	compiler.View.Hidden = job.Others
	compiler.View.Readable = slices.Concat(compiler.View.Readable, job.Include, copied.Linked())

	_, err = job.Compile(ctx, compiler)
	return errors.Join(err, unlock(out))
}

// unlock lets us read and remove what a build has left, whatever its permissions.
func unlock(dir string) error {
	return filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.Type()&fs.ModeSymlink != 0 {
			return err
		}

		info, err := d.Info()
		if err != nil {
			return err
		}
		if d.IsDir() {
			return os.Chmod(path, 0o700)
		}
		return os.Chmod(path, info.Mode().Perm()|0o600)
	})
}

// addFolder adds every file of the job's Folder to its Sources, because the build may use any of
// them. For a large file, the size and the modification time take the place of the contents.
func addFolder(job *Job) error {
	const large = 1 << 20
	if job.Folder == "" {
		return nil
	}

	return filepath.WalkDir(job.Folder, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if d.IsDir() && (d.Name() == ".git" || disk.IsEnvironment(path) || job.BelongsToOtherBot(path)) {
			return filepath.SkipDir
		}
		if !job.Owns(path) {
			return nil
		}

		info, err := d.Info()
		if err == nil && info.Size() > large {
			job.Sources[path] = fmt.Append(nil, info.Size(), info.ModTime().UnixNano())
			return nil
		}
		job.Sources[path], err = job.Read(path)
		return err
	})
}

// key returns the build's key in the cache. It changes when the sources, the course's files, the
// Build command or the programs that it runs change.
func (r Recipe) key(job *Job, compiler Launch) (string, error) {
	parts := []string{r.Build}
	for _, path := range job.Overlay.Paths() {
		parts = append(parts, strings.TrimPrefix(path, job.WorkDir), string(job.Overlay[path]))
	}

	for _, path := range job.Sources.Paths() {
		parts = append(parts, strings.TrimPrefix(path, job.WorkDir), string(job.Sources[path]))
	}

	addStamp := func(path string) {
		info, err := os.Stat(path)
		if err == nil && !info.IsDir() {
			parts = append(parts, fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
		}
	}

	for _, path := range compiler.View.Readable {
		addStamp(path)
	}

	for _, dir := range job.Include {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			addStamp(path)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return "built-" + Files{}.Digest(parts...), nil
}
