package submission

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/nimarena/nimarena/internal/textfile"
)

// unpack goes by an archive's first bytes, since a name may not match them.
func (u *Unpacker) unpack(ctx context.Context, f *os.File, dir string, depth int) error {
	name := filepath.Base(dir)
	info, err := f.Stat()
	if err != nil {
		return err
	}
	var start [2]byte
	_, _ = f.ReadAt(start[:], 0) // too short a file is refused below
	switch {
	case string(start[:]) == "\x1f\x8b":
		unzipped, err := gzip.NewReader(f)
		if err != nil {
			return readError(name, err)
		}
		return u.unpackTar(ctx, unzipped, dir, depth)
	case strings.EqualFold(filepath.Ext(name), ".zip") || string(start[:]) == "PK":
		r, err := OpenZip(f, info.Size(), name, u.Encoding)
		if err != nil {
			return err
		}
		return u.unpackZip(ctx, r, dir, depth)
	}
	return u.unpackTar(ctx, f, dir, depth)
}

// OpenZip reads the list of a zip file, and refuses one with a path that leaves it.
func OpenZip(f io.ReaderAt, size int64, name, encoding string) (*zip.Reader, error) {
	r, err := zip.NewReader(f, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, readError(name, err)
	}
	for _, file := range r.File {
		file.Name, err = localName(name, file.Name, encoding)
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// localName returns an entry's path in UTF-8 and with slashes.
func localName(archive, raw, encoding string) (string, error) {
	name, err := textfile.Decode([]byte(raw), encoding)
	if err != nil {
		// The zip format defines a name that is not UTF-8 as code page 437, in which any bytes are text.
		name, _ = charmap.CodePage437.NewDecoder().String(raw)
	}

	name = strings.ReplaceAll(name, `\`, "/")
	hasDrive := len(name) > 1 && name[1] == ':'
	if path.IsAbs(name) && name != "/" || hasDrive || slices.Contains(strings.Split(name, "/"), "..") {
		return "", refuse("%s has a path that leaves it: %s", archive, name)
	}
	return name, nil
}

func (u *Unpacker) unpackZip(ctx context.Context, r *zip.Reader, dir string, depth int) error {
	for _, file := range r.File {
		in, err := file.Open()
		if err != nil || file.Flags&1 != 0 {
			return refuse("%s has a password, or is packed in an unusual way", filepath.Base(dir))
		}
		var target []byte
		if file.Mode()&fs.ModeSymlink != 0 {
			target, _ = io.ReadAll(io.LimitReader(in, 4096)) // damage shows in the other entries
		}
		err = u.addEntry(ctx, dir, entry{file.Name, file.Mode(), string(target), in}, depth)
		_ = in.Close() // it was only read
		if err != nil {
			return err
		}
	}
	return nil
}

func (u *Unpacker) unpackTar(ctx context.Context, from io.Reader, dir string, depth int) error {
	var passed int64 // entries that are skipped still have to be read
	r := tar.NewReader(&counter{ctx: ctx, from: from, name: filepath.Base(dir), bytes: &passed})
	for {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.CopyN(io.Discard, from, 1<<20) // gzip's checksum comes last
		}
		if errors.Is(err, io.EOF) || err == nil && h == nil {
			return nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return readError(filepath.Base(dir), err)
		}
		name, err := localName(filepath.Base(dir), h.Name, u.Encoding)
		if err != nil {
			return err
		}
		e := entry{name, h.FileInfo().Mode(), h.Linkname, r}
		if h.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		if h.Typeflag == tar.TypeLink { // whose target is a path from the top
			e.target = strings.Repeat("../", strings.Count(path.Clean(name), "/")) + h.Linkname
			e.mode |= fs.ModeSymlink
			if _, err := localName(filepath.Base(dir), h.Linkname, u.Encoding); err != nil {
				return err
			}
		}
		if err := u.addEntry(ctx, dir, e, depth); err != nil {
			return err
		}
	}
}

type entry struct {
	name   string
	mode   fs.FileMode
	target string // of a link
	data   io.Reader
}

// pythonLink is how a virtual environment points to the Python that made it.
var pythonLink = regexp.MustCompile(`(^|/)bin/python[\d.]*$`)

// addEntry never makes a link, so nothing can be written through one.
func (u *Unpacker) addEntry(ctx context.Context, dir string, e entry, depth int) error {
	if slices.ContainsFunc(strings.Split(path.Clean(e.name), "/"), skips) || pythonLink.MatchString(e.name) {
		return nil
	}
	to := filepath.Join(dir, filepath.FromSlash(e.name))
	if e.mode&fs.ModeSymlink == 0 {
		if !e.mode.IsRegular() || strings.HasSuffix(e.name, "/") {
			return nil
		}
		if !filepath.IsLocal(filepath.FromSlash(e.name)) {
			return refuse("%s has a file that cannot be named here: %s", filepath.Base(dir), e.name)
		}
		return u.add(ctx, to, e.data, depth)
	}
	target := path.Join(path.Dir(e.name), e.target)
	if path.IsAbs(e.target) || !filepath.IsLocal(filepath.FromSlash(target)) {
		return refuse("%s has a link that leaves it: %s", filepath.Base(dir), e.name)
	}
	original := filepath.Join(dir, filepath.FromSlash(target))
	info, err := os.Stat(original)
	if err != nil || info.IsDir() {
		u.Links++ // to a folder, or to what has not come yet
		return nil
	}
	f, err := os.Open(original)
	if err != nil {
		return err
	}
	defer f.Close()
	return u.write(ctx, to, f)
}
