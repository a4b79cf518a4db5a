package cli

import (
	"fmt"
	"path/filepath"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/disk"
)

// checkOutputs refuses, before a long run, an output that would replace
// another output, an input, or a file of another kind.
func (f *Flags) checkOutputs() error {
	for name, path := range f.Only(settings.Output).All() {
		if err := f.checkOutput(name, path); err != nil {
			return err
		}
	}

	if f.HTML == "" {
		return nil
	}
	return disk.CheckOutput(f.HTML, disk.PageOpening)
}

func (f *Flags) checkOutput(name, path string) error {
	for otherName, otherPath := range f.Only(settings.Path).All() {
		if otherName != name && disk.SameFile(path, otherPath) {
			return fmt.Errorf("--%s and --%s name the same file", name, otherName)
		}
	}
	if path == f.Logs {
		return nil // Logs go into that folder, and do not replace it.
	}

	for _, arg := range f.Cmd.Flags().Args() {
		if disk.SameFile(path, arg) {
			return fmt.Errorf("--%s names %s, which this command reads", name, arg)
		}
	}
	if filepath.Ext(path) == ".log" && disk.SameFile(filepath.Dir(path), f.Logs) {
		return fmt.Errorf("--%s names a log in the --logs folder", name)
	}
	return nil
}
