package build

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/nimarena/nimarena/internal/disk"
)

const (
	// sumFile is the file in each entry that holds a checksum of the other files. A damaged entry
	// is built again.
	sumFile = ".nimarena-sum"
	// abandonedAfter is the age at which the scratch folder of a killed run is removed.
	abandonedAfter = 7 * 24 * time.Hour
)

// A Cache is a folder of finished builds, called entries. It also has a scratch folder, for files
// that last only as long as this run of the program. A Cache is safe for concurrent use.
type Cache struct {
	dir     string
	scratch string
	entries Memo
}

// OpenCache opens the cache in dir. If dir is "", it uses the folder "nimarena" in the user's cache folder.
func OpenCache(dir string) (*Cache, error) {
	if dir == "" {
		parent, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		dir = filepath.Join(parent, "nimarena")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}

	dir = disk.Resolve(dir)
	scratch, err := os.MkdirTemp(dir, "nimarena-run-")
	if err != nil {
		return nil, err
	}

	c := &Cache{dir: dir, scratch: scratch}
	c.removeAbandoned()
	return c, nil
}

// removeAbandoned removes the old scratch folders of runs that were killed.
func (c *Cache) removeAbandoned() {
	entries, _ := os.ReadDir(c.dir) // tidying up is optional
	for _, entry := range entries {
		isScratch, _ := filepath.Match("nimarena-run-*", entry.Name())
		if !isScratch {
			continue
		}
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(c.dir, entry.Name()))
		}
	}
}

// Scratch returns the scratch folder, in which NewFolder makes its folders.
func (c *Cache) Scratch() string { return c.scratch }

// Close removes the scratch folder.
func (c *Cache) Close() error { return os.RemoveAll(c.scratch) }

// NewFolder returns a folder with the files in it, which lasts until Close.
func (c *Cache) NewFolder(files Files) (string, error) {
	dir, err := os.MkdirTemp(c.scratch, "")
	if err == nil {
		err = files.Write(dir)
	}
	if err != nil {
		return "", fmt.Errorf("writing in the build cache: %w", err)
	}
	return dir, nil
}

// Get returns the folder of the entry for key, and builds that entry if it is missing or damaged.
//
// To build it, Get writes the inputs to a new folder, and calls build there unless it is nil. The
// subfolder "out" then becomes the entry.
func (c *Cache) Get(key string, inputs Files, build func(dir string) error) (string, error) {
	return Once(&c.entries, key, func() (string, error) {
		entry := filepath.Join(c.dir, "v2-"+key)
		if isIntact(entry) {
			return entry, nil
		}

		dir, err := c.NewFolder(inputs)
		if err != nil {
			return "", err
		}
		defer os.RemoveAll(dir)

		out := filepath.Join(dir, "out")
		if err := os.MkdirAll(out, 0o700); err != nil {
			return "", err
		}

		if build != nil {
			if err := build(dir); err != nil {
				return "", err
			}
		}
		return entry, store(out, entry)
	})
}

// store adds a checksum to the folder out, and moves it into the cache as entry.
func store(out, entry string) error {
	if err := os.RemoveAll(filepath.Join(out, sumFile)); err != nil { // a build may have left a link there
		return err
	}

	sum, err := checksum(out)
	if err != nil {
		return err
	}
	if err := (Files{sumFile: []byte(sum)}).Write(out); err != nil {
		return err
	}
	if isIntact(entry) {
		return nil // another run was quicker
	}
	if err := os.RemoveAll(entry); err != nil {
		return err
	}

	err = os.Rename(out, entry)
	if err != nil && isIntact(entry) {
		return nil
	}
	return err
}

// isIntact reports whether an entry exists and matches its checksum.
func isIntact(entry string) bool {
	stored, err := os.ReadFile(filepath.Join(entry, sumFile))
	if err != nil {
		return false
	}
	sum, err := checksum(entry)
	return err == nil && sum == string(stored)
}

// checksum covers the name, the contents and the executable bit of each file in dir.
func checksum(dir string) (string, error) {
	sum := crc32.NewIEEE()
	fsys := os.DirFS(dir)
	err := fs.WalkDir(fsys, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() || path == sumFile {
			return err
		}

		f, err := fsys.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()

		info, err := f.Stat()
		if err != nil {
			return err
		}

		fmt.Fprintf(sum, "%q %d %t", path, info.Size(), info.Mode()&0o100 != 0)
		_, err = io.Copy(sum, f)
		return err
	})
	return fmt.Sprintf("%08x", sum.Sum32()), err
}
