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
	// firstWord captures the first word of a command, after any assignments to variables. Unless it
	// is a shell builtin, it is a program that the command certainly runs.
	firstWord     = regexp.MustCompile(`^\s*(?:\w+=\S*\s+)*([\w.+/\\:-]+)(?:\s|$)`)
	shellBuiltins = strings.Fields("cd set unset export exec exit if for while until case " +
		"echo read test true : . type call ulimit umask trap command eval time")
	// fileName matches a word that is more likely one of the bot's files than a program on PATH.
	fileName = regexp.MustCompile(`\.[A-Za-z]+$|[/\\]`)
	// scriptName matches the name of a shell script or a makefile.
	scriptName = regexp.MustCompile(`(?i)(\.(sh|bat|cmd|mk)|makefile)$`)
)

// withScripts returns a command followed by the text of each script in the job's Overlay.
func withScripts(job *Job, command string) string {
	for _, path := range job.Overlay.Paths() {
		text := string(job.Overlay[path])
		firstLine, _, _ := strings.Cut(text, "\n")
		hasShellLine := strings.HasPrefix(firstLine, "#!") && strings.Contains(firstLine, "sh")
		if scriptName.MatchString(path) || hasShellLine {
			command += "\n" + text
		}
	}
	return command
}

// LaunchShell returns how to run a shell command. A sandbox must show the programs that the command
// starts. Any word of the command or of the course's scripts may be one, so each word is looked up
// on PATH.
func LaunchShell(job *Job, command string) (Launch, error) {
	launch := Launch{Argv: process.Shell(command)}
	first := firstWord.FindStringSubmatch(command)
	var folders, missing []string
	for _, name := range pathOrWord.FindAllString(withScripts(job, command), -1) {
		isRelativePath := !filepath.IsAbs(name) && strings.ContainsAny(name, `/\`)
		isOwnFile := isRelativePath || filepath.Ext(name) == ".exe"
		if isOwnFile || slices.Contains(shellBuiltins, name) {
			continue
		}

		program, err := exec.LookPath(name)
		switch {
		case err == nil:
			launch.View.Readable = append(launch.View.Readable, sandbox.Toolchain(program)...)
			addRustup(&launch, program)
			folders = append(folders, filepath.Dir(program), filepath.Dir(disk.Resolve(program)))
		case first != nil && name == first[1]:
			return launch, notOnPath(name)
		case filepath.IsAbs(name) || !fileName.MatchString(name):
			missing = append(missing, name)
		}
	}

	isShown := func(dir string) bool { return job.Sandbox == nil || job.Sandbox.Shows(launch.View, dir) }
	folders = slices.DeleteFunc(folders, isShown)
	launch.MachineFault = func(output string) error { return lackedProgram(output, missing, folders) }
	return launch, nil
}

func notOnPath(name string) error {
	return fmt.Errorf("%w: %s is not on PATH. If it is a program of the bot's own, write ./%[2]s",
		ErrNoToolchain, name)
}

var (
	// notFound matches a complaint about a missing program or file. It captures who complains, the
	// missing path or name, and the words of the complaint.
	notFound = regexp.MustCompile(`(?m)^(.*?)(?:(?:^|: )(/[^:\n]+)|([\w.+-]+))\W+` +
		`((?:command )?not found|No such file|is not recognized)`)
	// launcher matches a program that starts other programs. When any other program says "No such
	// file", it means a data file.
	launcher = regexp.MustCompile(`^\S*\b(env|xargs|make)\b|failed to run`)
)

// lackedProgram returns an error if the output complains about a program that is known to be
// missing, or that is in one of the hidden folders. A complaint alone is not enough, because a bot
// can print anything.
func lackedProgram(output string, missing, hidden []string) error {
	for _, m := range notFound.FindAllStringSubmatch(output, -1) {
		who, name, complaint := m[1], m[2]+m[3], m[4]
		isAboutProgram := complaint != "No such file" || launcher.MatchString(who)
		if isAboutProgram && slices.Contains(missing, name) {
			return notOnPath(name)
		}

		dir := filepath.Dir(name)
		if _, err := os.Stat(name); err == nil && slices.Contains(hidden, dir) {
			return &HiddenError{Path: name}
		}
	}
	return nil
}

// addRustup makes Rust's toolchains visible in the sandbox. Rustup keeps them apart from the
// programs on PATH.
func addRustup(launch *Launch, program string) {
	if _, err := os.Stat(filepath.Join(filepath.Dir(program), "rustup")); err != nil {
		return
	}

	dir := os.Getenv("RUSTUP_HOME")
	if dir == "" {
		home, _ := os.UserHomeDir() // without one, rustup says what is missing
		dir = filepath.Join(home, ".rustup")
	}
	launch.View.Readable = append(launch.View.Readable, dir, filepath.Dir(program))
	launch.Env = append(launch.Env, "RUSTUP_HOME="+dir)
}
