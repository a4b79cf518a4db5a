package golang

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

var (
	goRun     = regexp.MustCompile(`\bgo run(?: +\.(?:\s|$)|(?: +\S+\.go\b)+)`)
	goCommand = regexp.MustCompile(`\bgo (run|build|test|vet)\b`)
)

// forCommand builds the program of each "go run" in a confined command, and changes the command to
// run that program. The sandbox has neither Go's build cache nor room for a new one, so "go run"
// would fail there.
func forCommand(ctx context.Context, job *build.Job, command string) (build.Launch, error) {
	if !job.IsConfined() || !goCommand.MatchString(command) {
		return build.Launch{}, nil
	}
	if goCommand.MatchString(goRun.ReplaceAllString(command, " ")) {
		return build.Launch{}, errors.New(
			`this go command does not work in the sandbox: use "go run ." or "go run FILE.go"`)
	}

	tool, err := findToolchain(ctx, job.Host)
	if err != nil {
		return build.Launch{}, err
	}

	launch := build.Launch{Overhead: runtimeMemory}
	for _, run := range goRun.FindAllString(command, -1) {
		out, err := buildForRun(ctx, job, tool, run)
		if err != nil {
			return launch, err
		}

		variable := fmt.Sprint("NIMARENA_PROGRAM", len(launch.Env))
		command = strings.Replace(command, run, `"$`+variable+`" `, 1)
		launch.Env = append(launch.Env, variable+"="+filepath.Join(out, binary))
		launch.View.Readable = append(launch.View.Readable, out)
	}
	launch.Argv = process.Shell(command)
	return launch, nil
}

// buildForRun builds the program that one "go run" command names, and returns the folder of its binary.
func buildForRun(ctx context.Context, job *build.Job, tool toolchain, run string) (string, error) {
	c := &compilation{Job: job, tool: tool, module: moduleOf(job.Path), inputs: build.Files{}}
	for _, path := range slices.Concat(job.Beside(".go"), job.Overlay.Paths()) {
		name := filepath.Base(path)
		isNamed := slices.ContainsFunc(strings.Fields(run), func(word string) bool {
			return word == "." || word == "*.go" || filepath.Base(word) == name
		})
		if isNamed && filepath.Ext(name) == ".go" {
			c.inputs[generated+"/"+name] = []byte(job.Text(path))
			c.addEmbedded(path)
		}
	}
	return c.build(ctx)
}

// addEmbedded puts the files that a source embeds beside its copy.
func (c *compilation) addEmbedded(source string) {
	dir := filepath.Dir(source)
	for _, path := range embedded(dir, c.Text(source)) {
		if c.Owns(path) {
			// The compiler reports a file that is missing.
			c.inputs[generated+filepath.ToSlash(path[len(dir):])], _ = c.Read(path)
		}
	}
}
