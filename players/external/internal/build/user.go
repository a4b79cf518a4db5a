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

// RunAsNobody makes the Host start every program as the user nobody. Only root can use it. The Host
// gets a new cache which that user can reach, with copies of the included folders.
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

// handOver gives the Host's User access to the folders of the cache that are in a program's view.
// The rest of the cache stays closed to that user.
func (h *Host) handOver(view sandbox.View) error {
	for _, dir := range append([]string{view.Copied}, view.Writable...) {
		err := h.changeOnce(dir, "own", func(path string, _ fs.FileInfo) error {
			return os.Lchown(path, h.User.UID, h.User.GID)
		})
		if err != nil {
			return err
		}
	}

	for _, dir := range view.Readable {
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

// changeOnce applies a change to every file of a folder in the cache, and lets other users pass
// through the folders above it. It does so only once, before any program could have put a link
// there.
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
