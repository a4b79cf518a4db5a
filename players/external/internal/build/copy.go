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

// What passes these limits is linked, and so is read-only in a sandbox.
const (
	maxCopiedFile  = 16 << 20
	maxCopiedBytes = 64 << 20
	maxCopiedFiles = 5000
)

// A Copy is a private copy of a bot's files, in which it may write.
type Copy struct {
	from, to string   // the same folder in the original and in the copy
	linked   []string // what holds the originals that the copy only links to
	size     int64
	files    int
}

// MakeCopy has the bot run in a private copy, with the Overlay laid over it.
// That holds all of a Folder. For a lone file it holds the Sources and, without
// a sandbox, the files that they name.
func (j *Job) MakeCopy() error {
	parent, err := j.Cache.NewFolder(nil)
	if err != nil {
		return err
	}
	j.copy, err = j.CopyInto(parent, "")
	return err
}

// CopyInto makes the copy in parent, under name or else that of the original folder.
func (j *Job) CopyInto(parent, name string) (*Copy, error) {
	paths := j.Sources.Paths()
	if j.Folder != "" {
		paths = append(paths, j.Folder)
	} else if j.Sandbox == nil {
		paths = append(paths, j.existing(j.WorkDir, j.namedPaths())...)
		if j.WithData {
			paths = append(paths, j.dataBeside()...)
		}
	}

	c := &Copy{from: j.WorkDir}
	for _, path := range paths {
		for !disk.Inside(path, c.from) && c.from != filepath.Dir(c.from) {
			c.from = filepath.Dir(c.from)
		}
	}
	if name == "" {
		name = strings.ToValidUTF8(filepath.Base(c.from), "_") // see CheckPathsAreText
	}
	c.to = filepath.Join(parent, name)

	err := os.MkdirAll(c.place(j.WorkDir), 0o700)
	for path, data := range j.Overlay {
		to := c.place(path) // it may be a script, so is made executable
		err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, data, 0o700))
	}
	for _, path := range paths {
		if err == nil && j.Overlay[path] == nil {
			err = c.add(j, path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("making a private copy: %w", err)
	}
	return c, nil
}

// UseCopyOf has the bot run in a private copy of dir, which stands for its own folder.
func (j *Job) UseCopyOf(dir string) error {
	built := &Job{Host: j.Host, Path: filepath.Join(dir, "bot"), Folder: dir, WorkDir: dir}
	if err := built.MakeCopy(); err != nil {
		return err
	}
	j.copy = built.copy
	j.copy.from = j.WorkDir
	return nil
}

// Linked returns what holds the originals that the copy only links to.
func (c *Copy) Linked() []string { return c.linked }

// Place returns where one of the bot's paths is when it runs.
func (j *Job) Place(path string) string {
	if j.copy == nil {
		return path
	}
	return j.copy.place(path)
}

// IsCopied reports whether the bot runs in a private copy.
func (j *Job) IsCopied() bool { return j.copy != nil }

// CheckPathsAreText refuses a path that is not UTF-8, as unzip can leave. An
// adapter that is told its paths as text could not open it, through no fault of the bot's.
func (j *Job) CheckPathsAreText() error {
	for _, path := range j.Sources.Paths() {
		if !utf8.ValidString(j.Place(path)) {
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

// Unplace puts the paths that the user knows into what the bot printed.
func (j *Job) Unplace(text string) string {
	if j.copy == nil {
		return text
	}
	return strings.ReplaceAll(text, j.copy.to, j.copy.from)
}

func (c *Copy) place(path string) string {
	relative, err := filepath.Rel(c.from, path)
	if err != nil {
		return path
	}
	return filepath.Join(c.to, relative)
}

// add copies a file or a folder, and leaves what is in the copy already.
func (c *Copy) add(j *Job, path string) error {
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	to := c.place(path)
	there, err := os.Lstat(to)
	exists := err == nil
	if exists && (!info.IsDir() || !there.IsDir()) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	c.files++
	full := c.files > maxCopiedFiles || c.size > maxCopiedBytes
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		return c.addLink(j, path, to)
	case !info.IsDir() && !info.Mode().IsRegular():
		return nil
	case !exists && (full || info.Size() > maxCopiedFile || info.IsDir() && disk.IsEnvironment(path)):
		if os.Symlink(path, to) == nil { // Windows may not allow it
			c.linked = append(c.linked, cmp.Or(j.Folder, path)) // a sandbox takes only so many mounts
			return nil
		}
	}
	if info.IsDir() {
		return c.addFolder(j, path)
	}
	c.size += info.Size()
	return copyFile(path, to, info.Mode().Perm()|0o600)
}

func (c *Copy) addFolder(j *Job, dir string) error {
	if err := os.MkdirAll(c.place(dir), 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if entry.Name() == ".git" || j.Foreign(path) || disk.Inside(c.to, path) {
			continue
		}
		if err := c.add(j, path); err != nil {
			return err
		}
	}
	return nil
}

// addLink keeps a link, which in a sandbox leads only to what is shown there anyway.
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
