package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/outfile"
	"github.com/nimarena/nimarena/cmd/internal/page"
)

// checkOutputs refuses, before a long run, an output that would replace
// another output, an input, or a file of another kind.
func (f *flags) checkOutputs() error {
	outputs := []string{"html", "record", "gradescope", "out", "logs"}
	inputs := []string{"starts", "adapter", "course", "gradebook"}
	for i, name := range outputs {
		path := f.given(name)
		for _, other := range slices.Concat(outputs[i+1:], inputs) {
			if outfile.Same(path, f.given(other)) {
				return fmt.Errorf("--%s and --%s name the same file", name, other)
			}
		}
		for _, arg := range f.cmd.Flags().Args() {
			if name != "logs" && outfile.Same(path, arg) {
				return fmt.Errorf("--%s names %s, which this command reads", name, arg)
			}
		}
		if name != "logs" && filepath.Ext(path) == ".log" && outfile.Same(filepath.Dir(path), f.given("logs")) {
			return fmt.Errorf("--%s names a log in the --logs folder", name)
		}
	}
	if f.html == "" {
		return nil
	}
	return outfile.Check(f.html, page.Opening)
}

// given returns the value of a flag that the command has and that was set.
func (f *flags) given(name string) string {
	flag := f.cmd.Flags().Lookup(name)
	if flag == nil || !flag.Changed {
		return ""
	}
	return flag.Value.String()
}

func (f *flags) writeHTML(build func() page.Page) error {
	if f.html == "" {
		return nil
	}
	return failed(outfile.Write(f.html, build().Write))
}
