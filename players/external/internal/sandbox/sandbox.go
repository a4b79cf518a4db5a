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

// scratchSize is the free space in each of /tmp, /var/tmp, /dev/shm and the bot's own folder.
const scratchSize = 64 << 20

// original is where View.Copied is mounted, so that it can be copied inside the sandbox.
const original = "/run/nimarena"

// A View is what a confined program sees besides the system's programs and libraries.
type View struct {
	Dir      string // the working folder, which has only the files that are listed here
	Readable []string
	Writable []string
	Hidden   []string // paths to hide, even if they are inside a readable folder

	// Copied is a folder of which each process gets a copy of its own, in memory.
	Copied     string
	CopiedSize int64
}

// A Sandbox is a bubblewrap that is known to work.
type Sandbox struct {
	bwrap   string
	etc     string   // a folder whose files are shown in /etc
	system  []string // the system's folders, which every program may read
	limits  string   // the shell commands that set limits
	hasSize bool     // whether bubblewrap can limit the size of a folder in memory
}

// Wrap returns the command that runs argv with no network, a private /tmp, its
// own processes, and no files but the system's and those of v. Just before
// argv starts, it writes one byte to descriptor 4.
func (s *Sandbox) Wrap(view View, argv []string) []string {
	args := []string{
		s.bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--hostname", hostName, "--proc", "/proc", "--dev", "/dev",
	}

	args = append(args, s.inMemory("/tmp", scratchSize)...)
	args = append(args, s.inMemory("/var/tmp", scratchSize)...)
	args = append(args, s.inMemory("/dev/shm", scratchSize)...)
	args = append(args, s.layOut(view).args()...)

	// As root, a program could write to /proc/sys without any capability.
	args = append(args, "--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/")
	script := s.limits + `cd "$2" && shift 2 && echo >&4 && exec "$@"`
	if view.Copied != "" {
		script = `cp -RP ` + original + `/. "$1" || exit; ` + script
	}
	return slices.Concat(args, []string{"--", "/bin/sh", "-c", script, "sh", view.Copied, view.Dir}, argv)
}

// inMemory returns the arguments that mount an empty folder in memory, of at most size bytes.
func (s *Sandbox) inMemory(dir string, size int64) []string {
	if !s.hasSize {
		return []string{"--tmpfs", dir}
	}
	return []string{"--size", fmt.Sprint(size), "--tmpfs", dir}
}

// A layout is the mounts that make up a view.
type layout struct {
	mounts []mount
	shown  []string // the paths that the mounts make visible
	blank  []string // the folders that are mounted empty, and made read-only at the end
}

type mount struct {
	path string
	args []string
}

// layOut returns the mounts for a view.
func (s *Sandbox) layOut(view View) *layout {
	l := &layout{}
	hidden := slices.Clone(view.Hidden)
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

	l.showReadable(view.Readable, s.system, hidden)

	for _, path := range view.Writable {
		l.show(path, "--bind", path, path)
	}

	if view.Copied != "" {
		l.show(original, "--ro-bind", view.Copied, original)
		l.show(view.Copied, s.inMemory(view.Copied, 2*view.CopiedSize+scratchSize)...)
	}

	dirExists := view.Dir == "/" || view.Dir == "/tmp" || within(view.Dir, l.shown)
	if !dirExists {
		l.empty(view.Dir)
	}

	for _, path := range hidden {
		if within(path, l.shown) && !slices.Contains(l.shown, path) {
			l.hide(path)
		}
	}
	return l
}

// showReadable mounts the paths that a program may read, unless they are visible already.
func (l *layout) showReadable(readable, system, hidden []string) {
	for _, path := range slices.Sorted(slices.Values(readable)) { // outer before inner
		info, err := os.Lstat(path)
		isLink := err == nil && info.Mode()&os.ModeSymlink != 0
		isShown := within(path, l.shown)

		// A link that is already shown cannot be mounted on.
		needsMount := !isLink || !isShown
		if within(path, system) {
			needsMount = within(path, hidden) // the system's folders are shown already
		}

		switch {
		case !isShown && leadsToAnother(path, readable):
			// A program such as Python finds its libraries by following the link to itself.
			l.show(path, "--symlink", disk.Resolve(path), path)
		case needsMount:
			l.show(path, "--ro-bind-try", path, path)
		}
	}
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

// show adds the mount that makes a path visible, unless that path has one.
func (l *layout) show(path string, args ...string) {
	if !slices.Contains(l.shown, path) {
		l.mounts = append(l.mounts, mount{path, args})
		l.shown = append(l.shown, path)
	}
}

// empty mounts an empty folder at dir.
func (l *layout) empty(dir string) {
	l.mounts = append(l.mounts, mount{dir, []string{"--tmpfs", dir}})
	l.blank = append(l.blank, dir)
}

// hide covers a folder with an empty one, or a file with an empty file.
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

// args returns bubblewrap's arguments for all the mounts.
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

// systemPaths returns the system's programs and libraries, and the harmless parts of /etc that they
// need.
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
