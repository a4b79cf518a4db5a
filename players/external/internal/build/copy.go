package build

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
)

// Files beyond these limits are linked rather than copied, so they are read-only in a sandbox.
const (
	maxCopiedFile  = 16 << 20
	maxCopiedBytes = 64 << 20
	maxCopiedFiles = 5000
)

// A Copy is a private copy of a bot's files, in which it may write.
type Copy struct {
	from, to string   // the same folder in the original and in the copy
	linked   []string // the original files and folders that the copy links to
	size     int64
	files    int
}

// MakeCopy makes the bot run in a private copy of its files, with the Overlay added.
//
// If the bot has a Folder, all of that is copied. Otherwise its Sources are copied, and, if there
// is no sandbox, so are the data files that they name.
func (j *Job) MakeCopy() error {
	parent, err := j.Cache.NewFolder(nil)
	if err != nil {
		return err
	}
	j.copy, err = j.CopyInto(parent, "")
	return err
}

// CopyInto copies the bot's files to a folder in parent. That folder is called name, or keeps the
// name of the original if name is empty.
func (j *Job) CopyInto(parent, name string) (*Copy, error) {
	paths := j.pathsToCopy()
	from := folderContaining(j.WorkDir, paths)
	if name == "" {
		name = strings.ToValidUTF8(filepath.Base(from), "_") // see CheckPathsAreText
	}

	c := &Copy{from: from, to: filepath.Join(parent, name)}
	if err := c.fill(j, paths); err != nil {
		return nil, fmt.Errorf("making a private copy: %w", err)
	}
	return c, nil
}

// pathsToCopy returns the files and folders that a private copy needs.
func (j *Job) pathsToCopy() []string {
	paths := append(j.Sources.Paths(), j.namedStandIns()...)
	switch {
	case j.Folder != "":
		return append(paths, j.Folder)
	case j.Sandbox != nil:
		return paths // the files beside a lone file may not be the bot's to read
	}

	paths = append(paths, j.existing(j.WorkDir, j.namedPaths())...)
	if j.WithData {
		paths = append(paths, j.dataBeside()...)
	}
	return paths
}

// folderContaining returns dir, or else the nearest folder above it that contains all the paths.
func folderContaining(dir string, paths []string) string {
	for _, path := range paths {
		for !disk.Inside(path, dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
	return dir
}

// fill writes the job's Overlay into the copy, and then copies the paths that the Overlay does not replace.
func (c *Copy) fill(job *Job, paths []string) error {
	if err := os.MkdirAll(c.place(job.WorkDir), 0o700); err != nil {
		return err
	}

	for path, data := range job.Overlay {
		to := c.place(path)
		if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
			return err
		}
		// The file may be a script, so we make it executable.
		if err := os.WriteFile(to, data, 0o700); err != nil {
			return err
		}
	}

	for _, path := range paths {
		if job.Overlay[path] != nil {
			continue
		}
		if err := c.add(job, path); err != nil {
			return err
		}
	}
	return nil
}

// UseCopyOf makes the bot run in a private copy of dir, in place of its own folder.
func (j *Job) UseCopyOf(dir string) error {
	built := &Job{Host: j.Host, Path: filepath.Join(dir, "bot"), Folder: dir, WorkDir: dir}
	if err := built.MakeCopy(); err != nil {
		return err
	}
	j.copy = built.copy
	j.copy.from = j.WorkDir
	return nil
}

// Linked returns the original files and folders that the copy links to. A sandbox must show them.
func (c *Copy) Linked() []string { return c.linked }

// RunningPath returns where one of the bot's files is while the bot runs, which may be in the private
// copy.
func (j *Job) RunningPath(path string) string {
	if j.copy == nil {
		return path
	}
	return j.copy.place(path)
}

// IsCopied reports whether the bot runs in a private copy.
func (j *Job) IsCopied() bool { return j.copy != nil }

// CheckPathsAreText returns an error if a path is not UTF-8, as can happen after unzip. Some
// adapters receive paths as text, so they could not open that file, and the bot would be blamed.
func (j *Job) CheckPathsAreText() error {
	for _, path := range j.Sources.Paths() {
		if !utf8.ValidString(j.RunningPath(path)) {
			return notText(path)
		}
	}

	for _, dir := range j.Include {
		if !utf8.ValidString(dir) {
			return notText(dir)
		}
	}
	return nil
}

func notText(path string) error {
	return fmt.Errorf("a name in %s is not UTF-8: rename that file or folder", prose.SafeLine(path, 500))
}

// RestorePaths replaces the private copy's paths in a bot's output with the paths that the user knows.
func (j *Job) RestorePaths(text string) string {
	if j.copy == nil {
		return text
	}
	return strings.ReplaceAll(text, j.copy.to, j.copy.from)
}

// place returns where an original file is in the copy.
func (c *Copy) place(path string) string {
	relative, err := filepath.Rel(c.from, path)
	if err != nil {
		return path
	}
	return filepath.Join(c.to, relative)
}

// add copies a file or a folder. It overwrites nothing that is in the copy already.
func (c *Copy) add(job *Job, path string) error {
	to := c.place(path)
	path = cmp.Or(job.standIn(path), path)
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}

	there, err := os.Lstat(to)
	exists := err == nil
	areBothFolders := exists && info.IsDir() && there.IsDir()
	if exists && !areBothFolders {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}

	c.files++
	isFull := c.files > maxCopiedFiles || c.size > maxCopiedBytes
	isEnvironment := info.IsDir() && disk.IsEnvironment(path)
	shouldLink := isFull || info.Size() > maxCopiedFile || isEnvironment
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		return c.addLink(job, path, to)
	case !info.IsDir() && !info.Mode().IsRegular():
		return nil
	case !exists && shouldLink:
		if os.Symlink(path, to) == nil { // Windows may not allow it
			// We list the whole Folder if there is one, because a sandbox allows only so many
			// mounts.
			c.linked = append(c.linked, cmp.Or(job.Folder, path))
			return nil
		}
	}

	if info.IsDir() {
		return c.addFolder(job, path)
	}
	c.size += info.Size()
	return copyFile(path, to, info.Mode().Perm()|0o600)
}

// addFolder copies a folder, without other bots' files and without the copy itself.
func (c *Copy) addFolder(job *Job, dir string) error {
	if err := os.MkdirAll(c.place(dir), 0o700); err != nil {
		return err
	}

	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}

	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if entry.Name() == ".git" || job.BelongsToOtherBot(path) || disk.Inside(c.to, path) {
			continue
		}
		if err := c.add(job, path); err != nil {
			return err
		}
	}
	return nil
}

// addLink copies a symbolic link as a link. In a sandbox, it can lead only to what is visible
// anyway.
func (c *Copy) addLink(j *Job, path, to string) error {
	target := disk.Resolve(path)
	if j.Folder != "" && disk.Inside(target, j.Folder) {
		target = c.place(target)
	}
	_ = os.Symlink(target, to) // if it is needed, the bot says that it is missing
	return nil
}

func copyFile(from, to string, mode fs.FileMode) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()

	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
