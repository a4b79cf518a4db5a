package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/internal/disk"
)

// CheckOutputs refuses, before a long run, an output that would replace
// another output, an input, or a file of another kind.
func (f *Flags) CheckOutputs() error {
	outputs := []string{"html", "record", "gradescope", "out", "logs"}
	inputs := []string{"starts", "adapter", "course", "gradebook"}
	for i, name := range outputs {
		path := f.given(name)
		for _, other := range slices.Concat(outputs[i+1:], inputs) {
			if disk.SameFile(path, f.given(other)) {
				return fmt.Errorf("--%s and --%s name the same file", name, other)
			}
		}
		for _, arg := range f.Cmd.Flags().Args() {
			if name != "logs" && disk.SameFile(path, arg) {
				return fmt.Errorf("--%s names %s, which this command reads", name, arg)
			}
		}
		if name != "logs" && filepath.Ext(path) == ".log" && disk.SameFile(filepath.Dir(path), f.given("logs")) {
			return fmt.Errorf("--%s names a log in the --logs folder", name)
		}
	}
	if f.HTML == "" {
		return nil
	}
	return disk.CheckOutput(f.HTML, disk.PageOpening)
}

// given returns the value of a flag that the command has and that was set.
func (f *Flags) given(name string) string {
	flag := f.Cmd.Flags().Lookup(name)
	if flag == nil || !flag.Changed {
		return ""
	}
	return flag.Value.String()
}
