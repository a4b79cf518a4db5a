package golang

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
)

// importable matches a folder's name that an import path may have.
var importable = regexp.MustCompile(`^\w[\w.-]*$`)

// A module is where a bot is built.
type module struct {
	root, path string
	folder     string   // of the generated packages, below root
	needs      []string // folders that the build reads
}

// lone reports whether the bot is in no module, so that one is made up for it.
func (m module) lone() bool { return m.root == "" }

// moduleOf finds the module that a file is in.
func moduleOf(file string) module {
	for root := filepath.Dir(file); ; root = filepath.Dir(root) {
		data, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		if name := modfile.ModulePath(data); name != "" {
			below := filepath.ToSlash(filepath.Dir(file)[len(root):])
			return module{root: root, path: name, folder: folderNear(below), needs: needs(root, data)}
		}
		if root == filepath.Dir(root) {
			return module{path: "nimarena.lone", folder: generated}
		}
	}
}

// folderNear is as near the bot as import paths allow, so that the same internal packages are in reach.
func folderNear(dir string) string {
	folder := ""
	for part := range strings.SplitSeq(dir, "/") {
		if part != "" && !importable.MatchString(part) {
			break
		}
		folder = path.Join(folder, part)
	}
	return path.Join(folder, generated)
}

// needs returns the module's folder, and those of the modules that it replaces others with.
func needs(root string, goMod []byte) []string {
	dirs := []string{root}
	parsed, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return dirs // the go command says what is wrong with it
	}

	for _, replace := range parsed.Replace {
		dir := replace.New.Path
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(root, dir)
		}
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
