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

// forCommand builds the program beforehand, and puts it in the place of "go run". The sandbox has
// neither Go's cache nor the room for another, so it would compile the standard library and fail.
func forCommand(ctx context.Context, j *build.Job, command string) (build.Launch, error) {
	isConfined := j.Sandbox != nil || j.User != nil
	if !isConfined || !goCommand.MatchString(command) {
		return build.Launch{}, nil
	}
	if goCommand.MatchString(goRun.ReplaceAllString(command, " ")) {
		return build.Launch{}, errors.New(`of Go's commands, only "go run ." and "go run FILE.go" work in the sandbox`)
	}
	tool, err := findToolchain(ctx, j.Host)
	if err != nil {
		return build.Launch{}, err
	}
	l := build.Launch{Overhead: runtimeMemory}
	for _, run := range goRun.FindAllString(command, -1) {
		c := &compilation{Job: j, tool: tool, module: moduleOf(j.Path), inputs: build.Files{}}
		for _, path := range slices.Concat(j.Beside(".go"), j.Overlay.Paths()) {
			name := filepath.Base(path)
			named := slices.ContainsFunc(strings.Fields(run), func(word string) bool {
				return word == "." || word == "*.go" || filepath.Base(word) == name
			})
			if named && filepath.Ext(name) == ".go" {
				c.inputs[generated+"/"+name] = []byte(j.Text(path))
				c.addEmbedded(path)
			}
		}
		out, err := c.build(ctx)
		if err != nil {
			return l, err
		}
		variable := fmt.Sprint("NIMARENA_PROGRAM", len(l.Env))
		command = strings.Replace(command, run, `"$`+variable+`" `, 1)
		l.Env = append(l.Env, variable+"="+filepath.Join(out, binary))
		l.View.Readable = append(l.View.Readable, out)
	}
	l.Argv = process.Shell(command)
	return l, nil
}

// addEmbedded puts the files that a source embeds beside its copy.
func (c *compilation) addEmbedded(source string) {
	dir := filepath.Dir(source)
	for _, path := range embedded(dir, c.Text(source)) {
		if c.Owns(path) {
			c.inputs[generated+filepath.ToSlash(path[len(dir):])], _ = c.Read(path) // a bot cannot embed more either
		}
	}
}
