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

// A module is the Go module in which a bot is built.
type module struct {
	root, path string   // its folder and its import path
	folder     string   // the folder of the generated packages, below root
	needs      []string // folders that the build reads
}

// lone reports whether the bot is outside any module, so that we make one up.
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

// folderNear returns a folder for the generated packages that is as near the bot as import paths
// allow. They can then import the same internal packages as the bot.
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

// needs returns the module's folder, and the local folders that its replace directives name.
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
