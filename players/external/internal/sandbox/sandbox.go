// Package sandbox writes the bubblewrap command line that confines a program.
package sandbox

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/internal/disk"
)

// scratchSize is the room in /tmp, in /var/tmp, in /dev/shm, and beside the bot's own files.
const scratchSize = 64 << 20

// original is where the files to be copied are shown.
const original = "/run/nimarena"

// A View is what a confined program sees besides the system's programs and libraries.
type View struct {
	Dir      string // its working folder, which is empty but for what is shown
	Readable []string
	Writable []string
	Hidden   []string // even if inside something readable

	// Copied is a folder of which each process gets a copy of its own, in memory.
	Copied     string
	CopiedSize int64
}

// A Sandbox is a bubblewrap that is known to work.
type Sandbox struct {
	bwrap   string
	etc     string // a folder whose files are shown in /etc
	system  []string
	limits  string // shell commands
	hasSize bool   // it can cap a folder that is in memory
}

// Wrap returns the command that runs argv with no network, a private /tmp, its
// own processes, and no files but the system's and those of v. Just before
// argv starts, it writes one byte to descriptor 4.
func (s *Sandbox) Wrap(v View, argv []string) []string {
	args := []string{
		s.bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--hostname", hostName, "--proc", "/proc", "--dev", "/dev",
	}
	args = append(args, s.inMemory("/tmp", scratchSize)...)
	args = append(args, s.inMemory("/var/tmp", scratchSize)...)
	args = append(args, s.inMemory("/dev/shm", scratchSize)...)
	args = append(args, s.layOut(v).args()...)
	// As root, a program could write to /proc/sys without any capability.
	args = append(args, "--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/")
	script := s.limits + `cd "$2" && shift 2 && echo >&4 && exec "$@"`
	if v.Copied != "" {
		script = `cp -RP ` + original + `/. "$1" || exit; ` + script
	}
	return slices.Concat(args, []string{"--", "/bin/sh", "-c", script, "sh", v.Copied, v.Dir}, argv)
}

func (s *Sandbox) inMemory(dir string, size int64) []string {
	if !s.hasSize {
		return []string{"--tmpfs", dir}
	}
	return []string{"--size", fmt.Sprint(size), "--tmpfs", dir}
}

// A layout is the mounts that make up a view.
type layout struct {
	mounts []mount
	shown  []string
	blank  []string
}

type mount struct {
	path string
	args []string
}

func (s *Sandbox) layOut(v View) *layout {
	l := &layout{}
	hidden := slices.Clone(v.Hidden)
	home, err := os.UserHomeDir()
	if err == nil {
		hidden = append(hidden, home)
	}
	for _, path := range s.system {
		l.show(path, "--ro-bind-try", path, path)
	}
	for _, name := range slices.Sorted(maps.Keys(MadeUpEtc())) {
		l.show("/etc/"+name, "--ro-bind", filepath.Join(s.etc, name), "/etc/"+name)
	}
	for _, path := range slices.Sorted(slices.Values(v.Readable)) { // outer before inner
		// What is shown already may be a link, which cannot be mounted on.
		info, err := os.Lstat(path)
		isLink := err == nil && info.Mode()&os.ModeSymlink != 0
		inSystem := within(path, s.system)
		switch {
		case !within(path, l.shown) && leadsToAnother(path, v.Readable):
			// A program such as Python finds its libraries by following the link to itself.
			l.show(path, "--symlink", disk.Resolve(path), path)
		case inSystem && within(path, hidden), !inSystem && (!isLink || !within(path, l.shown)):
			l.show(path, "--ro-bind-try", path, path)
		}
	}
	for _, path := range v.Writable {
		l.show(path, "--bind", path, path)
	}
	if v.Copied != "" {
		l.show(original, "--ro-bind", v.Copied, original)
		l.show(v.Copied, s.inMemory(v.Copied, 2*v.CopiedSize+scratchSize)...)
	}
	if v.Dir != "/" && v.Dir != "/tmp" && !within(v.Dir, l.shown) {
		l.empty(v.Dir)
	}
	for _, path := range hidden {
		if within(path, l.shown) && !slices.Contains(l.shown, path) {
			l.hide(path)
		}
	}
	return l
}

// leadsToAnother reports whether path leads, through links, to a file that is itself among paths.
func leadsToAnother(path string, paths []string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	target := disk.Resolve(path)
	return target != path && slices.Contains(paths, target)
}

func (l *layout) show(path string, args ...string) {
	if !slices.Contains(l.shown, path) {
		l.mounts = append(l.mounts, mount{path, args})
		l.shown = append(l.shown, path)
	}
}

func (l *layout) empty(dir string) {
	l.mounts = append(l.mounts, mount{dir, []string{"--tmpfs", dir}})
	l.blank = append(l.blank, dir)
}

func (l *layout) hide(path string) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	if info.IsDir() {
		l.empty(path)
	} else {
		l.mounts = append(l.mounts, mount{path, []string{"--ro-bind", os.DevNull, path}})
	}
}

func (l *layout) args() (args []string) {
	slices.SortStableFunc(l.mounts, func(a, b mount) int { return len(a.path) - len(b.path) }) // outer before inner
	for _, m := range l.mounts {
		args = append(args, m.args...)
	}
	for _, dir := range l.blank {
		args = append(args, "--remount-ro", dir)
	}
	return args
}

func systemPaths() []string {
	paths := []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"}
	for _, pattern := range []string{
		"alternatives", "localtime", "ld.so.*", "java*", "python*", "ssl/openssl.cnf", "crypto-policies", "mono",
		"timezone", "os-release", "mime.types", "protocols", "services", "terminfo", "fonts",
	} {
		found, _ := filepath.Glob("/etc/" + pattern) // the patterns are well formed
		paths = append(paths, found...)
	}
	return paths
}

// within reports whether path is one of dirs or inside one.
func within(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return disk.Inside(path, dir) })
}

// Shows reports whether a confined program with that view can read path.
func (s *Sandbox) Shows(v View, path string) bool {
	return within(path, slices.Concat(s.system, v.Readable))
}
