package build

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

var (
	pathOrWord = regexp.MustCompile(`[\w.+/\\:-]+`)
	// firstWord matches the program that a command surely starts, unless the shell itself has it.
	firstWord  = regexp.MustCompile(`^\s*(?:\w+=\S*\s+)*([\w.+/\\:-]+)(?:\s|$)`)
	shellWords = strings.Fields("cd set unset export exec exit if for while until case " +
		"echo read test true : . type call ulimit umask trap command eval time")
	// fileName matches what is rather one of the bot's files than a program on PATH.
	fileName = regexp.MustCompile(`\.[A-Za-z]+$|[/\\]`)
	// scriptName matches a file of commands, as does a first line with #! and sh.
	scriptName = regexp.MustCompile(`(?i)(\.(sh|bat|cmd|mk)|makefile)$`)
)

// withScripts adds to a command the scripts that are laid over the bot's files.
func withScripts(j *Job, command string) string {
	for _, path := range j.Overlay.Paths() {
		text := string(j.Overlay[path])
		firstLine, _, _ := strings.Cut(text, "\n")
		if scriptName.MatchString(path) || strings.HasPrefix(firstLine, "#!") && strings.Contains(firstLine, "sh") {
			command += "\n" + text
		}
	}
	return command
}

// LaunchShell shows a confined command the programs that it starts, which must be on PATH.
// Any word of it, or of the course's scripts, may be one.
func LaunchShell(j *Job, command string) (Launch, error) {
	l := Launch{Argv: process.Shell(command)}
	first := firstWord.FindStringSubmatch(command)
	var folders, missing []string
	for _, name := range pathOrWord.FindAllString(withScripts(j, command), -1) {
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
		case first != nil && name == first[1]:
			return l, notOnPath(name)
		case filepath.IsAbs(name) || !fileName.MatchString(name):
			missing = append(missing, name)
		}
	}
	isShown := func(dir string) bool { return j.Sandbox == nil || j.Sandbox.Shows(l.View, dir) }
	folders = slices.DeleteFunc(folders, isShown)
	l.MachineFault = func(output string) error { return lackedProgram(output, missing, folders) }
	return l, nil
}

func notOnPath(name string) error {
	return fmt.Errorf("%w: %s is not on PATH. If it is a program of the bot's own, write ./%[2]s",
		ErrNoToolchain, name)
}

var (
	// notFound matches what is said of a missing program or file.
	notFound = regexp.MustCompile(`(?m)^(.*?)(?:(?:^|: )(/[^:\n]+)|([\w.+-]+))\W+` +
		`((?:command )?not found|No such file|is not recognized)`)
	// starter matches the complaint of a program that starts another. Those of the rest are about a file.
	starter = regexp.MustCompile(`^\S*\b(env|xargs|make)\b|failed to run`)
)

// lackedProgram returns an error if the output complains of a program that is known to be missing,
// or that lies in one of the hidden folders. The complaint alone may be the bot's own.
func lackedProgram(output string, missing, hidden []string) error {
	for _, m := range notFound.FindAllStringSubmatch(output, -1) {
		who, name, complaint := m[1], m[2]+m[3], m[4]
		if slices.Contains(missing, name) && (complaint != "No such file" || starter.MatchString(who)) {
			return notOnPath(name)
		}
		dir := filepath.Dir(name)
		if _, err := os.Stat(name); err == nil && slices.Contains(hidden, dir) {
			return &HiddenError{Path: name}
		}
	}
	return nil
}

// addRustup shows Rust's toolchains, which rustup keeps apart from the programs on PATH.
func addRustup(l *Launch, program string) {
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
