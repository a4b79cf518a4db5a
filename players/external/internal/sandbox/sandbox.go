// Package sandbox writes the bubblewrap command line that confines a program.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const tmpSize = 64 << 20

// A View is what a confined program sees besides the system's programs and libraries.
type View struct {
	Dir      string // its working folder, which is empty but for what is Readable
	Readable []string
	Writable []string
	Hidden   []string // even if inside something readable
}

// A Sandbox is a bubblewrap that is known to work.
type Sandbox struct{ bwrap string }

// Find returns the sandbox, or why there is none here.
func Find(ctx context.Context) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("it needs bubblewrap, which runs only on Linux")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("bubblewrap (bwrap) is not on PATH: install the bubblewrap package")
	}
	s := &Sandbox{bwrap}
	argv := s.Wrap(View{Dir: "/"}, []string{"/bin/sh", "-c", "echo confined"})
	if out, err := exec.CommandContext(ctx, argv[0], argv[1:]...).CombinedOutput(); err != nil || !strings.HasSuffix(string(out), "confined\n") {
		return nil, fmt.Errorf("bubblewrap does not work here: %s", cmp.Or(strings.TrimSpace(string(out)), fmt.Sprint(err)))
	}
	return s, nil
}

// Env returns the clean environment of a confined program.
func Env() []string {
	return []string{"PATH=" + os.Getenv("PATH") + ":/usr/bin:/bin", "HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8"}
}

// Wrap returns the command that runs argv with no network, a private /tmp, its
// own processes, and no files but the system's and those of v.
func (s *Sandbox) Wrap(v View, argv []string) []string {
	type mount struct {
		path string
		args []string
	}
	var mounts []mount
	var shown, sealed []string
	bind := func(how string, paths []string) {
		for _, p := range paths {
			mounts, shown = append(mounts, mount{p, []string{how, p, p}}), append(shown, p)
		}
	}
	blank := func(dir string) {
		mounts, sealed = append(mounts, mount{dir, []string{"--tmpfs", dir}}), append(sealed, "--remount-ro", dir)
	}
	system := systemPaths()
	bind("--ro-bind-try", system)
	hidden := slices.Clone(v.Hidden)
	if home, err := os.UserHomeDir(); err == nil {
		hidden = append(hidden, home)
	}
	// What the system's folders hold is there already, and may be a link, which cannot be mounted on.
	bind("--ro-bind-try", slices.DeleteFunc(slices.Clone(v.Readable), func(p string) bool { return within(p, system) && !within(p, hidden) }))
	bind("--bind", v.Writable)
	if v.Dir != "/" && v.Dir != "/tmp" && !within(v.Dir, shown) {
		blank(v.Dir)
	}
	for _, p := range hidden {
		if info, err := os.Stat(p); err != nil || !within(p, shown) || slices.Contains(shown, p) {
			continue
		} else if info.IsDir() {
			blank(p)
		} else {
			mounts = append(mounts, mount{p, []string{"--ro-bind", os.DevNull, p}})
		}
	}
	slices.SortStableFunc(mounts, func(a, b mount) int { return len(a.path) - len(b.path) }) // outer before inner

	args := []string{
		s.bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--proc", "/proc", "--dev", "/dev", "--size", fmt.Sprint(tmpSize), "--tmpfs", "/tmp",
	}
	for _, m := range mounts {
		args = append(args, m.args...)
	}
	// As root, a program could write to /proc/sys without any capability.
	sealed = append(sealed, "--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/")
	return slices.Concat(args, sealed, []string{"--chdir", v.Dir, "--"}, argv)
}

func systemPaths() []string {
	paths := []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/etc/alternatives", "/etc/localtime"}
	for _, pattern := range []string{"/etc/ld.so.*", "/etc/java*", "/etc/python*", "/etc/ssl/openssl.cnf", "/etc/crypto-policies"} {
		found, _ := filepath.Glob(pattern) // the patterns are well formed
		paths = append(paths, found...)
	}
	return paths
}

// within reports whether path is one of dirs or inside one.
func within(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return Inside(path, dir) })
}

// Inside reports whether path is dir or lies in it. Both are clean and absolute.
func Inside(path, dir string) bool {
	const separator = string(filepath.Separator)
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}
