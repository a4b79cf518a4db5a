package submission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/nimarena/nimarena/internal/prose"
)

// These limits apply to one submission, with all its archives together.
const (
	maxBytes = 2 << 30
	maxFiles = 100_000
	maxDepth = 4 // archives inside each other
	// maxPathLength leaves room, on every system, for the folders that a submission is copied into.
	maxPathLength = 500
)

// A Refusal is a problem with the student's files. Any other error means that the machine has
// failed.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

func refuse(format string, args ...any) error { return &Refusal{fmt.Sprintf(format, args...)} }

var (
	supportedArchive   = regexp.MustCompile(`(?i)\.(zip|tar|tgz|tar\.gz)$`)
	unsupportedArchive = regexp.MustCompile(`(?i)\.(rar|7z|zipx|txz|tbz2?|tar\.(xz|bz2|zst)|(py|java|js|go)\.gz)$`)
)

// IsArchive reports whether a file's name is that of an archive, of a kind that can be unpacked or not.
func IsArchive(name string) bool {
	return supportedArchive.MatchString(name) || unsupportedArchive.MatchString(name)
}

// An Unpacker writes one submission's files below a folder, and counts them against the limits.
type Unpacker struct {
	Dir      string // the folder of the submission
	Encoding string // the encoding of names that are not UTF-8
	Links    int    // the number of links that were not followed

	bytes int64
	files int
}

// IsOverLimit reports whether the submission has too many bytes or files to be kept.
func (u *Unpacker) IsOverLimit() bool { return u.bytes > maxBytes || u.files > maxFiles }

// checkLength refuses a path that later steps might not be able to open.
func (u *Unpacker) checkLength(to string) error {
	name := strings.TrimPrefix(to, u.Dir+string(filepath.Separator))
	if len(name) > maxPathLength {
		return refuse("it has a path of more than %d characters, which starts with %.60s", maxPathLength, name)
	}
	return nil
}

// Copy copies a file or a folder to a new path. An archive among its files becomes a folder of its name.
func (u *Unpacker) Copy(ctx context.Context, fsys fs.FS, from, to string) error {
	info, err := fs.Lstat(fsys, from)
	if err == nil && from != "." && info.Mode()&fs.ModeSymlink != 0 {
		u.Links++
		return nil
	}

	return fs.WalkDir(fsys, from, func(name string, d fs.DirEntry, err error) error {
		if !utf8.ValidString(name) && !isLeftOut(path.Base(name)) {
			return refuse("the name %s is not UTF-8: rename it, or give the zip file that it came in", name)
		}
		if err != nil {
			return cmp.Or(u.checkLength(name), refuse("%.100s cannot be read: %v", name, err))
		}

		isSkipped := name != from && isLeftOut(d.Name())
		if isSkipped && d.IsDir() {
			return fs.SkipDir
		}
		if d.Type()&fs.ModeSymlink != 0 && !pythonLink.MatchString(name) {
			u.Links++ // A link could lead to another student's files.
		}
		if !d.Type().IsRegular() || isSkipped {
			return nil
		}

		below := name
		if from != "." {
			below = strings.TrimPrefix(name, from)
		}
		target := filepath.Join(to, filepath.FromSlash(below))
		if err := u.checkLength(target); err != nil {
			return err
		}

		f, err := fsys.Open(name)
		if err != nil {
			return readError(name, err)
		}
		defer f.Close()
		return u.add(ctx, target, f, 0)
	})
}

// isLeftOut reports whether a file or a folder of that name is left out, at any depth.
func isLeftOut(name string) bool { return name == ".git" || name == "__MACOSX" }

// readError turns an error into a Refusal, unless the error comes from the operating system.
func readError(name string, err error) error {
	if errors.As(err, new(syscall.Errno)) {
		return err
	}
	return refuse("%s is damaged or has a password (%v)", name, err)
}

// add writes one file, and unpacks it if it is an archive. Depth counts the archives around it.
func (u *Unpacker) add(ctx context.Context, to string, from io.Reader, depth int) error {
	name := filepath.Base(to)
	switch {
	case unsupportedArchive.MatchString(name):
		return refuse("%s is a kind of archive that cannot be unpacked here: use .zip, .tar or .tar.gz", name)
	case !supportedArchive.MatchString(name):
		return u.write(ctx, to, from)
	case depth == maxDepth:
		return refuse("%s lies inside %d other archives, which is too deep", name, depth)
	}

	packed := to + ".nimarena-packed"
	if err := u.write(ctx, packed, from); err != nil {
		return err
	}

	f, err := os.Open(packed)
	if err != nil {
		return err
	}

	err = u.unpack(ctx, f, to, depth+1)
	if err != nil {
		_ = os.RemoveAll(to) // Half of an archive is of no use, and may be huge.
	}
	return errors.Join(err, f.Close(), os.Remove(packed))
}

// write creates one file, and never replaces one.
func (u *Unpacker) write(ctx context.Context, to string, from io.Reader) error {
	u.files++
	if u.files > maxFiles {
		return refuse("it has more than %s files", prose.Number(maxFiles))
	}
	if err := u.checkLength(to); err != nil {
		return err
	}

	err := os.MkdirAll(filepath.Dir(to), 0o777)
	var f *os.File
	if err == nil {
		f, err = os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	}
	if errors.Is(err, fs.ErrExist) || isBadName(err) {
		return refuse("%.100s is there twice, or has a name that this computer does not allow: rename it",
			filepath.Base(to))
	}
	if err != nil {
		return err
	}

	_, err = io.Copy(f, &limitedReader{ctx: ctx, from: from, name: filepath.Base(to), bytes: &u.bytes})
	if err := errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}

// A limitedReader counts the bytes that it reads. It fails beyond maxBytes, and when its context ends.
type limitedReader struct {
	ctx   context.Context
	from  io.Reader
	name  string
	bytes *int64
}

func (c *limitedReader) Read(p []byte) (int, error) {
	n, err := c.from.Read(p)
	*c.bytes += int64(n)
	switch {
	case *c.bytes > maxBytes:
		return 0, refuse("it is over %d GB when unpacked", maxBytes>>30)
	case err != nil && !errors.Is(err, io.EOF):
		return n, readError(c.name, err)
	case err != nil:
		return n, err
	}
	return n, c.ctx.Err()
}
