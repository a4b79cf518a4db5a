package external

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

// files are contents by path, with slashes.
type files map[string][]byte

// digest is a hash of the names and contents, and of whatever else is given.
func (f files) digest(also ...string) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q", also)
	for _, name := range f.paths() {
		fmt.Fprintf(h, "%q %d %s", name, len(f[name]), f[name])
	}
	return fmt.Sprintf("%.12x", h.Sum(nil))
}

func (f files) write(dir string) error {
	for name, data := range f {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// openCache falls back on a temporary folder where the user has no cache folder to write in.
func (b *Builder) openCache() (err error) {
	dir := b.options.CacheDir
	if dir != "" {
		err = os.MkdirAll(dir, 0o700)
	} else if dir, err = os.UserCacheDir(); err == nil {
		dir = filepath.Join(dir, "nimarena")
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil && b.options.CacheDir == "" {
		dir, err = os.MkdirTemp("", "nimarena-")
		b.temporary = true
	}
	if err != nil {
		return fmt.Errorf("making the build cache: %w", err)
	}
	b.options.CacheDir = resolve(dir)
	return nil
}

// scratch calls work with a new folder that holds inputs, and then removes it.
func (b *Builder) scratch(inputs files, work func(dir string) error) error {
	dir, err := os.MkdirTemp(b.options.CacheDir, "tmp-")
	if err != nil {
		return fmt.Errorf("writing in the build cache: %w", err)
	}
	defer os.RemoveAll(dir)
	if err := inputs.write(dir); err != nil {
		return err
	}
	return work(dir)
}

// cached returns the cache's folder for key. If there is none, it is the "out"
// folder of inputs after build, which may be nil, has run among them.
func (b *Builder) cached(key string, inputs files, build func(dir string) error) (string, error) {
	return once(b, key, func() (string, error) {
		final := filepath.Join(b.options.CacheDir, key)
		if _, err := os.Stat(final); err == nil {
			return final, nil
		}
		return final, b.scratch(inputs, func(dir string) error {
			if err := os.MkdirAll(filepath.Join(dir, "out"), 0o700); err != nil {
				return err
			}
			if build != nil {
				if err := build(dir); err != nil {
					return err
				}
			}
			err := os.Rename(filepath.Join(dir, "out"), final)
			if _, missing := os.Stat(final); missing == nil {
				return nil // ours, or the same from another run
			}
			return err
		})
	})
}

// script puts an adapter in the cache and returns its path.
func (b *Builder) script(name, source string) (string, error) {
	inputs := files{"out/" + name: []byte(source)}
	dir, err := b.cached("adapter-"+inputs.digest(), inputs, nil)
	return filepath.Join(dir, name), err
}

// A memo is a value that is computed at most once with success.
type memo struct {
	sync.Mutex
	value any
}

// once computes a value for the first caller with that key, and gives it to
// all. A failure is not shared: it may name one bot, or come from one context.
func once[T any](b *Builder, key string, compute func() (T, error)) (T, error) {
	entry, _ := b.memos.LoadOrStore(key, &memo{})
	m := entry.(*memo)
	m.Lock()
	defer m.Unlock()
	if v, ok := m.value.(T); ok {
		return v, nil
	}
	v, err := compute()
	if err == nil {
		m.value = v
	}
	return v, err
}
