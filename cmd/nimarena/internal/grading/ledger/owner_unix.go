//go:build unix

package ledger

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a file the group and the owner of another, as far as this user may.
func copyOwner(file *os.File, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1) // Only root may give a file away.
	}
}
