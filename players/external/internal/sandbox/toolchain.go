package sandbox

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Toolchain returns what a program needs to be readable: itself, the
// installation that it is part of, and likewise a script's interpreter.
func Toolchain(program string) []string {
	paths := installation(program)
	interpreter := interpreterOf(program)
	if interpreter != "" {
		paths = append(paths, installation(interpreter)...)
	}
	return paths
}

func installation(program string) []string {
	paths := []string{program}
	places := []string{program}
	target, err := filepath.EvalSymlinks(program)
	if err == nil && target != program {
		paths, places = append(paths, target), append(places, target)
	}
	for _, place := range places {
		switch dir := filepath.Dir(place); filepath.Base(dir) {
		case "shims": // pyenv, rbenv, asdf
			paths = append(paths, Prefix(filepath.Dir(dir))...)
		case "bin":
			// A bin folder may be anybody's, so only the libraries beside it come along.
			for _, part := range []string{"lib", "lib64", "libexec", "conf", "pyvenv.cfg"} {
				paths = append(paths, filepath.Join(filepath.Dir(dir), part))
			}
		}
	}
	return paths
}

// Prefix returns the root of an installation, or just its programs and
// libraries if the root also holds the user's own files.
func Prefix(dir string) []string {
	home, err := os.UserHomeDir()
	if dir == "/" || err == nil && (Inside(home, dir) || dir == filepath.Join(home, ".local")) {
		return []string{filepath.Join(dir, "bin"), filepath.Join(dir, "lib")}
	}
	return []string{dir}
}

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
