package marking

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/nimarena/nimarena/cmd/internal/loopback"
	"github.com/nimarena/nimarena/internal/disk"
)

// An address is where a graded folder was last served. It is kept in the user's own
// cache, because other people may read the graded folder and must not learn the token.
type address struct {
	Port  int    `json:"port"`
	Token string `json:"token"`
}

// folderKey returns a name for a graded folder that is the same in every run.
func folderKey(out string) string {
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(disk.Resolve(out))))
}

// Listen opens a port for the graded folder out. Port 0 means any free port, and an
// empty cacheDir means the user's usual cache. Listen reuses the address of the last
// run if it can, so that a page that was left open can still save its marks.
func Listen(ctx context.Context, out string, port int, cacheDir string) (*loopback.Site, error) {
	path := addressPath(out, cacheDir)
	last, ok := readAddress(path)
	portFits := port == 0 || port == last.Port
	if ok && portFits {
		if site, err := loopback.Listen(ctx, last.Port); err == nil {
			site.RequireToken(last.Token)
			return site, nil
		}
	}

	site, err := loopback.Listen(ctx, port)
	if err != nil {
		return nil, err
	}
	fresh := address{Port: site.Port(), Token: rand.Text()}
	site.RequireToken(fresh.Token)
	fresh.write(path)
	return site, nil
}

// addressPath returns the file for a folder's address, or "" if the user has no cache.
func addressPath(out, cacheDir string) string {
	if cacheDir == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		cacheDir = filepath.Join(userCache, "nimarena")
	}
	return filepath.Join(cacheDir, "marking", folderKey(out)+".json")
}

func readAddress(path string) (a address, ok bool) {
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &a) != nil {
		return address{}, false
	}
	return a, a.Port != 0 && a.Token != ""
}

// write stores the address for this user alone. If that fails, the next run has a new address.
func (a address) write(path string) {
	data, err := json.Marshal(a)
	if err == nil && path != "" && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, data, 0o600)
	}
}
