package lineup

import (
	"path/filepath"
	"slices"
	"strings"
)

// Expand replaces each argument such as bots/*.py by the files that it matches,
// since the shells of Windows leave that to the program. Other arguments stay.
func Expand(args []string) (all []string) {
	for _, arg := range args {
		files := matches(arg)
		if len(files) == 0 {
			files = []string{arg}
		}
		all = append(all, files...)
	}
	return all
}

func matches(pattern string) []string {
	if !strings.Contains(pattern, "*") || exists(pattern) {
		return nil
	}
	files, _ := filepath.Glob(pattern) // A malformed pattern matches nothing.
	if isHidden(pattern) {
		return files
	}
	return slices.DeleteFunc(files, isHidden)
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
