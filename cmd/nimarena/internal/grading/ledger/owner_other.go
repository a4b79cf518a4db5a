//go:build !unix

package ledger

import (
	"io/fs"
	"os"
)

// copyOwner does nothing here, where a new file takes its access rights from its folder.
func copyOwner(*os.File, fs.FileInfo) {}
