package disk

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
)

// CheckOutput reports, before a long run, why its result could not go to path. An
// existing file may be replaced only if it is empty or starts like such a result,
// so that a mistyped name cannot destroy a bot or a record.
func CheckOutput(path, opening string) error {
	info, err := os.Stat(path)
	if err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: it is not a plain file", path)
		}
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()

		start, _ := io.ReadAll(io.LimitReader(f, int64(len(opening))))
		if info.Size() > 0 && string(start) != opening {
			return fmt.Errorf("%s exists and is another kind of file: choose another name", path)
		}
	}

	f, err := createBeside(path)
	if err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}

// SameFile reports whether two paths are one file, whether or not that exists yet.
func SameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}

	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}

	a, b = filepath.Clean(a), filepath.Clean(b)
	if a == b {
		return true
	}
	// Some systems ignore letter case.
	return strings.EqualFold(filepath.Base(a), filepath.Base(b)) && SameFile(filepath.Dir(a), filepath.Dir(b))
}

// WriteAtomically replaces path all at once: a reader, or a crash, sees the old file or the new.
func WriteAtomically(path string, write func(io.Writer) error) error {
	f, err := createBeside(path)
	if err != nil {
		return err
	}
	err = errors.Join(write(f), f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("writing %s: %w", path, err), os.Remove(f.Name()))
	}
	return nil
}

// createBeside creates a temporary file in the same folder as path.
func createBeside(path string) (*os.File, error) {
	name := ".nimarena-" + strconv.FormatUint(rand.Uint64(), 36)
	f, err := os.OpenFile(filepath.Join(filepath.Dir(path), name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return f, nil
}

var (
	unsafe   = regexp.MustCompile(`[^\pL\pM\pN._-]+|^[.-]+`)
	reserved = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)($|\.)`)
)

// FileName makes a player's name into a file name, without extension, that is safe
// on every system and not yet taken.
func FileName(name string, taken map[string]bool) string {
	name = unsafe.ReplaceAllString(prose.SafeLine(name, 50), "_")
	if name == "" || reserved.MatchString(name) {
		name = "_" + name
	}
	return prose.UniqueName(name, taken)
}
