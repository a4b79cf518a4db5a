package python

import (
	"context"
	"slices"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// overhead is the memory that Python and the adapter take, beside the bot's data.
const overhead = 16 << 20

const describeItself = `import site, sys
print(sys.version.split()[0], sys.executable, sys.prefix, sys.base_prefix, sep="\n")
print(site.getuserbase(), site.getusersitepackages(), sep="\n")`

// An interpreter is an installed Python.
type interpreter struct {
	build.Toolchain
	userBase string // where pip install --user puts things
	readable []string
}

// findInterpreter asks for the real program, which spares each start a version manager's shim.
func findInterpreter(ctx context.Context, h *build.Host) (interpreter, error) {
	answer, err := h.Ask(ctx, build.Question{
		Need:     build.Need{Name: "Python", Oldest: "3.8"},
		Programs: []string{"python3", "python", "py"},
		Args:     []string{"-I", "-X", "utf8", "-c", describeItself},
		Lines:    5,
	})
	if err != nil {
		return interpreter{}, err
	}
	program, prefixes := answer.Lines[0], answer.Lines[1:3]
	userBase, userPackages := answer.Lines[3], answer.Lines[4]
	readable := append(sandbox.Links(program), userPackages)
	for _, prefix := range prefixes {
		readable = slices.Concat(readable, sandbox.Prefix(prefix), sandbox.Prefix(disk.Resolve(prefix)))
	}
	return interpreter{build.Toolchain{Program: program, Version: answer.Version}, userBase, readable}, nil
}

func find(ctx context.Context, h *build.Host) (build.Toolchain, error) {
	python, err := findInterpreter(ctx, h)
	return python.Toolchain, err
}
