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

// references proposes the neighbours that the commands name, and the headers that a file includes.
func (r Recipe) references(j *Job, path string) (paths []string) {
	names := fileWord.FindAllString(r.Build+" "+r.Run, -1)
	for _, m := range includeLine.FindAllStringSubmatch(j.Text(path), -1) {
		names = append(names, m[1])
	}
	for _, name := range names {
		if filepath.IsLocal(name) {
			paths = append(paths, filepath.Join(filepath.Dir(path), name))
		}
	}
	return paths
}

func (r Recipe) prepare(ctx context.Context, j *Job) (Launch, error) {
	// The commands run at the top of the submission.
	j.WorkDir = j.Dirs()[len(j.Dirs())-1]
	if err := addFolder(j); err != nil {
		return Launch{}, err
	}
	run, err := LaunchShell(j, r.Run)
	if err != nil {
		return Launch{}, err
	}
	if r.Build == "" {
		return run, j.MakeCopy()
	}
	compiler, err := LaunchShell(j, r.Build)
	if err != nil {
		return Launch{}, err
	}
	key, err := r.key(j, compiler)
	if err != nil {
		return Launch{}, err
	}
	built, err := j.Cache.Get(key, nil, func(dir string) error {
		own, err := j.CopyInto(dir, "out")
		if err != nil {
			return err
		}
		out := filepath.Join(dir, "out")
		compiler.View.Dir = out
		compiler.View.Writable = []string{out}
		compiler.View.Hidden = j.Others
		compiler.View.Readable = slices.Concat(compiler.View.Readable, j.Include, own.Linked())
		_, err = j.Compile(ctx, compiler)
		return errors.Join(err, unlock(out))
	})
	if err != nil {
		return Launch{}, err
	}
	run.View.Readable = slices.Concat(run.View.Readable, compiler.View.Readable, []string{j.Folder})
	run.View.Readable = slices.DeleteFunc(run.View.Readable, func(path string) bool { return path == "" })
	return run, j.UseCopyOf(built)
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

// addFolder counts every file of a submission among its sources, since any may go into the build.
// A large file stands in by its size and time.
func addFolder(j *Job) error {
	const large = 1 << 20
	if j.Folder == "" {
		return nil
	}
	return filepath.WalkDir(j.Folder, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if d.IsDir() && (d.Name() == ".git" || disk.IsEnvironment(path) || j.Foreign(path)) {
			return filepath.SkipDir
		}
		if !j.Owns(path) {
			return nil
		}
		info, err := d.Info()
		if err == nil && info.Size() > large {
			j.Sources[path] = fmt.Append(nil, info.Size(), info.ModTime().UnixNano())
			return nil
		}
		j.Sources[path], err = j.Read(path)
		return err
	})
}

// key covers the sources, the course's files, the command and its programs.
func (r Recipe) key(j *Job, compiler Launch) (string, error) {
	facts := []string{r.Build}
	for _, path := range j.Overlay.Paths() {
		facts = append(facts, strings.TrimPrefix(path, j.WorkDir), string(j.Overlay[path]))
	}
	for _, path := range j.Sources.Paths() {
		facts = append(facts, strings.TrimPrefix(path, j.WorkDir), string(j.Sources[path]))
	}
	note := func(path string) {
		info, err := os.Stat(path)
		if err == nil && !info.IsDir() {
			facts = append(facts, fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
		}
	}
	for _, path := range compiler.View.Readable {
		note(path)
	}
	for _, dir := range j.Include {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			note(path)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return "built-" + Files{}.Digest(facts...), nil
}
