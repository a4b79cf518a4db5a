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

	"github.com/nimarena/nimarena/internal/disk"
)

// unpack unpacks an archive into dir. It goes by the file's first bytes, because its extension may
// be wrong.
func (u *Unpacker) unpack(ctx context.Context, f *os.File, dir string, depth int) error {
	name := filepath.Base(dir)
	info, err := f.Stat()
	if err != nil {
		return err
	}

	var start [2]byte
	_, _ = f.ReadAt(start[:], 0) // A file that is too short is refused below.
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
	name, err := disk.DecodeText([]byte(raw), encoding)
	if err != nil {
		// The zip format defines a name that is not UTF-8 as code page 437, in which any bytes are text.
		name, _ = charmap.CodePage437.NewDecoder().String(raw)
	}

	name = strings.ReplaceAll(name, `\`, "/")
	hasDrive := len(name) > 1 && name[1] == ':'
	isAbsolute := path.IsAbs(name) && name != "/"
	goesUp := slices.Contains(strings.Split(name, "/"), "..")
	if isAbsolute || hasDrive || goesUp {
		return "", refuse("%s has a path that points outside the archive: %s", archive, name)
	}
	return name, nil
}

func (u *Unpacker) unpackZip(ctx context.Context, r *zip.Reader, dir string, depth int) error {
	for _, file := range r.File {
		in, err := file.Open()
		isEncrypted := file.Flags&1 != 0
		if err != nil || isEncrypted {
			return refuse("%s has a password, or is packed in an unusual way: make a plain .zip file",
				filepath.Base(dir))
		}

		var target []byte
		if file.Mode()&fs.ModeSymlink != 0 {
			target, _ = io.ReadAll(io.LimitReader(in, 4096)) // Any damage shows in the other entries.
		}

		err = u.addEntry(ctx, dir, entry{file.Name, file.Mode(), string(target), in}, depth)
		_ = in.Close() // The file was only read.
		if err != nil {
			return err
		}
	}
	return nil
}

func (u *Unpacker) unpackTar(ctx context.Context, from io.Reader, dir string, depth int) error {
	var bytesRead int64 // Skipped entries still have to be read, so they count too.
	r := tar.NewReader(&limitedReader{ctx: ctx, from: from, name: filepath.Base(dir), bytes: &bytesRead})
	for {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return checkEnd(from, filepath.Base(dir))
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return readError(filepath.Base(dir), err)
		}

		name, err := localName(filepath.Base(dir), header.Name, u.Encoding)
		if err != nil {
			return err
		}

		if header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}

		e := entry{name, header.FileInfo().Mode(), header.Linkname, r}
		if header.Typeflag == tar.TypeLink { // A hard link's target is a path from the top of the archive.
			e.target = strings.Repeat("../", strings.Count(path.Clean(name), "/")) + header.Linkname
			e.mode |= fs.ModeSymlink
			if _, err := localName(filepath.Base(dir), header.Linkname, u.Encoding); err != nil {
				return err
			}
		}

		if err := u.addEntry(ctx, dir, e, depth); err != nil {
			return err
		}
	}
}

// checkEnd reads what follows the last entry of a tar file, because gzip checks its checksum only there.
func checkEnd(from io.Reader, name string) error {
	const maxPadding = 1 << 20
	if _, err := io.CopyN(io.Discard, from, maxPadding); err != nil && !errors.Is(err, io.EOF) {
		return readError(name, err)
	}
	return nil
}

// An entry is one file, folder or link in an archive.
type entry struct {
	name   string
	mode   fs.FileMode
	target string // where a link points
	data   io.Reader
}

// pythonLink is how a virtual environment points to the Python that made it.
var pythonLink = regexp.MustCompile(`(^|/)bin/python[\d.]*$`)

// addEntry writes one entry of the archive that is being unpacked into dir.
func (u *Unpacker) addEntry(ctx context.Context, dir string, e entry, depth int) error {
	if slices.ContainsFunc(strings.Split(path.Clean(e.name), "/"), isLeftOut) || pythonLink.MatchString(e.name) {
		return nil
	}

	to := filepath.Join(dir, filepath.FromSlash(e.name))
	switch {
	case e.mode&fs.ModeSymlink != 0:
		return u.addLink(ctx, dir, e, to)
	case !e.mode.IsRegular() || strings.HasSuffix(e.name, "/"):
		return nil
	case !filepath.IsLocal(filepath.FromSlash(e.name)):
		return refuse("%s has a file whose name this computer does not allow: %s", filepath.Base(dir), e.name)
	}
	return u.add(ctx, to, e.data, depth)
}

// addLink writes a copy of the link's target, so that nothing can be written through a link.
func (u *Unpacker) addLink(ctx context.Context, dir string, e entry, to string) error {
	target := path.Join(path.Dir(e.name), e.target)
	if path.IsAbs(e.target) || !filepath.IsLocal(filepath.FromSlash(target)) {
		return refuse("%s has a link that points outside the archive: %s", filepath.Base(dir), e.name)
	}

	original := filepath.Join(dir, filepath.FromSlash(target))
	info, err := os.Stat(original)
	if err != nil || info.IsDir() {
		u.Links++ // The link leads to a folder, or to a file that is not unpacked yet.
		return nil
	}

	f, err := os.Open(original)
	if err != nil {
		return err
	}
	defer f.Close()
	return u.write(ctx, to, f)
}
