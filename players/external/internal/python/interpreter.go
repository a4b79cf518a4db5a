package python

import (
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// overhead is the memory that Python and the adapter take, beside the bot's data.
const overhead = 16 << 20

// describeItself prints what findInterpreter needs to know, one item on each line.
const describeItself = `import os, site, sys
print(sys.version.split()[0], sys.executable, sys.prefix, sys.base_prefix, sep="\n")
print(site.getuserbase(), site.getusersitepackages(), os.path.dirname(os.__file__), sep="\n")`

// An interpreter is an installed Python.
type interpreter struct {
	build.Toolchain
	userBase string   // where pip install --user puts things
	library  string   // the folder of the standard modules
	readable []string // what a sandbox must show for Python to run
}

// findInterpreter finds Python. It returns the real program, because a version manager's shim would
// slow down every start.
func findInterpreter(ctx context.Context, host *build.Host) (interpreter, error) {
	answer, err := host.Ask(ctx, build.Question{
		Need:     build.Need{Name: "Python", Oldest: "3.8"},
		Programs: []string{"python3", "python", "py"},
		Args:     []string{"-I", "-X", "utf8", "-c", describeItself},
		Lines:    6,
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

	toolchain := build.Toolchain{Program: program, Version: answer.Version}
	return interpreter{Toolchain: toolchain, userBase: userBase, library: answer.Lines[5], readable: readable}, nil
}

// hasModule reports whether the standard library has a module of that name.
func (python interpreter) hasModule(name string) bool {
	for _, file := range []string{name, name + ".py"} {
		if _, err := os.Stat(filepath.Join(python.library, file)); err == nil {
			return true
		}
	}
	return false
}

func find(ctx context.Context, h *build.Host) (build.Toolchain, error) {
	python, err := findInterpreter(ctx, h)
	return python.Toolchain, err
}

// env returns the variables that make a run repeatable, and keep it from using colours or windows.
func (python interpreter) env() []string {
	return []string{
		"PYTHONHASHSEED=0", "PYTHON_COLORS=0", "OPENBLAS_NUM_THREADS=1", "MPLBACKEND=Agg",
		"PYTHONUSERBASE=" + python.userBase, // the sandbox has another home
	}
}

// forCommand returns what a shell command needs in order to run Python.
func forCommand(ctx context.Context, j *build.Job, _ string) (build.Launch, error) {
	python, err := findInterpreter(ctx, j.Host)
	env := append(python.env(), "PYTHONUTF8=1", "PYTHONUNBUFFERED=1", "PYTHONPATH="+j.IncludePath())
	return build.Launch{Env: env, View: sandbox.View{Readable: python.readable}, Overhead: overhead}, err
}

//go:embed parse.py
var parseScript string

var parser = build.Parser{Extension: ".py", Launch: launchParser, Pieces: pieces}

func launchParser(ctx context.Context, h *build.Host) (build.Launch, error) {
	python, err := findInterpreter(ctx, h)
	argv := []string{python.Program, "-I", "-S", "-X", "utf8", "-c", parseScript}
	return build.Launch{Argv: argv, View: sandbox.View{Readable: python.readable}}, err
}
