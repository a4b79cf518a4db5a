package build

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// nobody is the ID of the user and of the group that own no files.
const nobody = 65534

// RunAsNobody has root's Host start every program as the user nobody. The Host
// gets a cache of its own, with copies of the included folders, which that user can reach.
func (h *Host) RunAsNobody() error {
	dir, err := os.MkdirTemp("", "nimarena-nobody-")
	if err != nil {
		return err
	}
	dir = disk.Resolve(dir)
	h.Cache = &Cache{dir: dir, scratch: dir}
	h.User = &process.User{UID: nobody, GID: nobody}

	// Others may pass through the cache, but cannot list it.
	if err := os.Chmod(dir, 0o711); err != nil {
		return err
	}
	for i, original := range h.Include {
		if h.Include[i], err = h.Cache.NewFolder(nil); err != nil {
			return err
		}
		if err := os.CopyFS(h.Include[i], os.DirFS(original)); err != nil {
			return fmt.Errorf("copying %s: %w", original, err)
		}
	}
	return nil
}

// handOver lets the Host's User get at what a program's view has in the cache, and at nothing else there.
func (h *Host) handOver(v sandbox.View) error {
	for _, dir := range append([]string{v.Copied}, v.Writable...) {
		err := h.changeOnce(dir, "own", func(path string, _ fs.FileInfo) error {
			return os.Lchown(path, h.User.UID, h.User.GID)
		})
		if err != nil {
			return err
		}
	}

	for _, dir := range v.Readable {
		err := h.changeOnce(dir, "read", func(path string, info fs.FileInfo) error {
			if info.Mode()&fs.ModeSymlink != 0 {
				return nil
			}
			ownerMayRead := info.Mode().Perm() & 0o500
			return os.Chmod(path, info.Mode().Perm()|ownerMayRead>>3|ownerMayRead>>6)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// changeOnce applies a change to all of a folder in the cache, and opens the way to that folder.
// It does so once, before any program has had the chance to put a link there.
func (h *Host) changeOnce(dir, kind string, change func(string, fs.FileInfo) error) error {
	if !disk.Inside(dir, h.Cache.dir) {
		return nil
	}

	_, err := Once(&h.Memo, kind+" "+dir, func() (bool, error) {
		for above := filepath.Dir(dir); disk.Inside(above, h.Cache.dir); above = filepath.Dir(above) {
			if err := os.Chmod(above, 0o711); err != nil {
				return false, err
			}
		}
		return true, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
			if err != nil {
				return err
			}
			return change(path, info)
		})
	})
	return err
}
