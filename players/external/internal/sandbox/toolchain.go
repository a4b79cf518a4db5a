package sandbox

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// Toolchain returns the paths that must be readable for a program to run: the program, and the
// installation that it is part of. For a script, the same paths of its interpreter are added.
func Toolchain(program string) []string {
	paths := installation(program)
	interpreter := interpreterOf(program)
	if interpreter != "" {
		paths = append(paths, installation(interpreter)...)
	}
	return paths
}

// installation returns a program and the folders that were installed with it.
func installation(program string) []string {
	paths := Links(program)
	for _, place := range []string{program, disk.Resolve(program)} {
		switch dir := filepath.Dir(place); filepath.Base(dir) {
		case "shims": // pyenv, rbenv, asdf
			paths = append(paths, Prefix(filepath.Dir(dir))...)
		case "bin":
			// The parent of a bin folder may hold private files, so we show only the libraries in
			// it.
			for _, part := range []string{"lib", "lib64", "libexec", "conf", "pyvenv.cfg"} {
				paths = append(paths, filepath.Join(filepath.Dir(dir), part))
			}
		}
	}
	return paths
}

// Links returns a program, each link on the way from it, and the file that they lead to.
func Links(program string) []string {
	const maxLinks = 40
	paths := []string{program}
	for range maxLinks {
		link := paths[len(paths)-1]
		target, err := os.Readlink(link)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(disk.Resolve(filepath.Dir(link)), target)
		}
		paths = append(paths, filepath.Clean(target))
	}
	return append(paths, disk.Resolve(program))
}

// Prefix returns the root of an installation, or just its programs and
// libraries if the root also holds the user's own files.
func Prefix(dir string) []string {
	home, err := os.UserHomeDir()
	holdsUserFiles := err == nil && (disk.Inside(home, dir) || dir == filepath.Join(home, ".local"))
	if dir == "/" || holdsUserFiles {
		return []string{filepath.Join(dir, "bin"), filepath.Join(dir, "lib")}
	}
	return []string{dir}
}

// interpreterOf returns the program that a script's "#!" line names, or "" if there is none.
func interpreterOf(script string) string {
	f, err := os.Open(script)
	if err != nil {
		return ""
	}
	defer f.Close()

	line, _ := bufio.NewReader(f).ReadSlice('\n')
	rest, isScript := strings.CutPrefix(string(line), "#!")
	for word := range strings.FieldsSeq(rest) {
		if isScript && filepath.Base(word) != "env" && !strings.HasPrefix(word, "-") {
			path, _ := exec.LookPath(word)
			return path
		}
	}
	return ""
}
