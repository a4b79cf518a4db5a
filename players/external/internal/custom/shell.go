package custom

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

var (
	commandWord = regexp.MustCompile(`(?m)(?:^|[;&|(])\s*(?:\w+=\S*\s+)*([\w.+/\\:-]+)(?:[ \t\r)]|$)`)
	// commandEnd matches what another command may follow.
	commandEnd = regexp.MustCompile(`[;&|]|\b(if|then|else|do|while|until|exec|env|time|timeout +\d\S*) `)
	// quoted matches a quoted text, or else the opening of one that is a command.
	quoted     = regexp.MustCompile(`sh -c ['"]|'[^'\n]*'|"[^"\n]*"`)
	shellWords = strings.Fields("cd set unset export exec exit if then else fi for do done while until case " +
		"echo read test true : . type call ulimit umask trap command eval")
)

// commandWords returns the first word of each command.
func commandWords(commands string) (words []string) {
	for _, m := range commandWord.FindAllStringSubmatch(commandEnd.ReplaceAllString(commands, "$1 ;"), -1) {
		words = append(words, m[1])
	}
	return words
}

// withScripts adds to a command the shell scripts that are laid over the bot's files.
func withScripts(j *build.Job, command string) string {
	for _, path := range j.Overlay.Paths() {
		text := string(j.Overlay[path])
		firstLine, _, _ := strings.Cut(text, "\n")
		isShell := strings.HasPrefix(firstLine, "#!") && strings.Contains(firstLine, "sh")
		if isShell || slices.Contains([]string{".sh", ".bat", ".cmd"}, filepath.Ext(path)) {
			command += "\n" + text
		}
	}
	return command
}

// Shell shows a confined command the programs that it starts, which must be on PATH.
func Shell(j *build.Job, command string) (build.Launch, error) {
	l := build.Launch{Argv: process.Shell(command)}
	commands := withScripts(j, command)
	unquoted := commandWords(quoted.ReplaceAllStringFunc(commands, func(text string) string {
		if strings.HasPrefix(text, "sh") {
			return "sh;"
		}
		return "''"
	}))
	var folders, missing []string
	for i, name := range slices.Concat(commandWords(commands), unquoted) {
		ownFile := !filepath.IsAbs(name) && strings.ContainsAny(name, `/\`) || filepath.Ext(name) == ".exe"
		if ownFile || slices.Contains(shellWords, name) {
			continue
		}
		program, err := exec.LookPath(name)
		switch {
		case err == nil:
			l.View.Readable = append(l.View.Readable, sandbox.Toolchain(program)...)
			addRustup(&l, program)
			folders = append(folders, filepath.Dir(program), filepath.Dir(disk.Resolve(program)))
		case i == 0 && strings.Contains(command, name):
			return l, notOnPath(name)
		case slices.Contains(unquoted, name):
			missing = append(missing, name)
		}
	}
	isShown := func(dir string) bool { return j.Sandbox == nil || j.Sandbox.Shows(l.View, dir) }
	folders = slices.DeleteFunc(folders, isShown)
	l.MachineFault = func(output string) error { return lackedProgram(output, missing, folders) }
	return l, nil
}

func notOnPath(name string) error {
	return fmt.Errorf("%w: %s is not on PATH; for a program of the bot's own, write ./%[2]s", build.ErrNoToolchain, name)
}

// notFound matches what a shell, or a program that starts another, says of a missing one.
var notFound = regexp.MustCompile(`(?m)(?:(?:^|: )(/[^:\n]+)|([\w.+-]+))\W+` +
	`(?:(?:command )?not found|No such file|is not recognized)`)

// lackedProgram returns an error if the output complains of a program that is known to be missing,
// or that lies in one of the hidden folders. The complaint alone may be the bot's own.
func lackedProgram(output string, missing, hidden []string) error {
	for _, m := range notFound.FindAllStringSubmatch(output, -1) {
		name := m[1] + m[2]
		if slices.Contains(missing, name) {
			return notOnPath(name)
		}
		dir := filepath.Dir(name)
		if _, err := os.Stat(name); err == nil && slices.Contains(hidden, dir) {
			return fmt.Errorf("the sandbox hides %s, which is needed: show it with Options.Include %s", name, dir)
		}
	}
	return nil
}

// addRustup shows Rust's toolchains, which rustup keeps apart from the programs on PATH.
func addRustup(l *build.Launch, program string) {
	if _, err := os.Stat(filepath.Join(filepath.Dir(program), "rustup")); err != nil {
		return
	}
	dir := os.Getenv("RUSTUP_HOME")
	if dir == "" {
		home, _ := os.UserHomeDir() // without one, rustup says what is missing
		dir = filepath.Join(home, ".rustup")
	}
	l.View.Readable = append(l.View.Readable, dir, filepath.Dir(program))
	l.Env = append(l.Env, "RUSTUP_HOME="+dir)
}
