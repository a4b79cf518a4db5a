package java

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// A jdk is an installed Java Development Kit.
type jdk struct {
	build.Toolchain
	home, release string
}

var (
	homeSetting    = regexp.MustCompile(`java\.home = (.*\S)`)
	versionSetting = regexp.MustCompile(`(?:JAVA_VERSION="|java\.version = )(?:1\.)?(.*)`) // Java 8 calls itself 1.8
)

// findJDK looks for javac on PATH, and then in JAVA_HOME.
func findJDK(ctx context.Context, host *build.Host) (jdk, error) {
	return build.Once(&host.Memo, "jdk", func() (jdk, error) {
		need := build.Need{Name: "JDK", Oldest: "8"}
		javac, err := exec.LookPath("javac")
		if err != nil && os.Getenv("JAVA_HOME") != "" {
			javac, err = exec.LookPath(filepath.Join(os.Getenv("JAVA_HOME"), "bin", "javac"))
		}
		if err != nil {
			return jdk{}, need.Missing("javac")
		}

		kit, err := describeJDK(ctx, javac)
		if err != nil {
			return jdk{}, need.Broken(javac, err)
		}
		return kit, need.Check(kit.Toolchain)
	})
}

func find(ctx context.Context, h *build.Host) (build.Toolchain, error) {
	kit, err := findJDK(ctx, h)
	return kit.Toolchain, err
}

// describeJDK reads a JDK's version from its file "release", which is quicker than starting it.
func describeJDK(ctx context.Context, javac string) (jdk, error) {
	home := filepath.Dir(filepath.Dir(disk.Resolve(javac)))
	release, _ := os.ReadFile(filepath.Join(home, "release")) // a shim has none
	version := versionSetting.FindSubmatch(release)
	if version == nil {
		return askJDK(ctx, javac)
	}
	toolchain := build.Toolchain{Program: javac, Version: build.VersionIn(string(version[1]))}
	return jdk{toolchain, home, string(release)}, nil
}

// askJDK starts javac to learn its version and its home folder.
func askJDK(ctx context.Context, javac string) (jdk, error) {
	settings, err := process.Retry(func() ([]byte, error) {
		return exec.CommandContext(ctx, javac, "-J-XshowSettings:properties", "-version").CombinedOutput()
	})
	if err != nil {
		return jdk{}, err
	}

	home := homeSetting.FindStringSubmatch(string(settings))
	version := versionSetting.FindStringSubmatch(string(settings))
	if home == nil || version == nil {
		return jdk{}, errors.New("it did not tell its version")
	}

	found := build.Toolchain{Program: javac, Version: build.VersionIn(version[1])}
	root := strings.TrimSuffix(home[1], string(filepath.Separator)+"jre") // JDK 8 names its subfolder jre
	return jdk{found, root, version[1]}, nil
}

// quickStart returns the flags that make a JVM start fast, and leave no file behind.
func quickStart() []string {
	return []string{
		"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+SuppressFatalErrorMessage",
		"-Dfile.encoding=UTF-8",
	}
}

// launch returns how to run one of the JDK's programs.
func (k jdk) launch(program string, args ...string) build.Launch {
	launch := build.Launch{Argv: append([]string{filepath.Join(k.home, "bin", program)}, args...)}
	launch.View.Readable = sandbox.Prefix(k.home)
	libraries, isPackaged := strings.CutSuffix(k.home, "/lib/jvm")
	if isPackaged { // conda keeps the libraries that its JDK needs one folder up
		launch.View.Readable = append(launch.View.Readable, libraries+"/lib")
	}
	if runtime.GOOS == "linux" {
		launch.Env = []string{"LC_ALL=C.UTF-8"} // otherwise the JVM cannot open a path with a non-ASCII letter
	}
	return launch
}

func compilerFlags() []string { return append(quickStart(), "-Xmx384m", "-Duser.language=en") }

// javacArgs returns the arguments that compile entries in dir.
func javacArgs(dir string, inputs build.Files, entries []string) []string {
	// With -XDstringConcat=inline, the bot's first move does not pay for setting up string
	// concatenation.
	args := strings.Fields("-proc:none -g -parameters -nowarn -encoding UTF-8 -Xmaxerrs 10 -Xprefer:source " +
		"-XDstringConcat=inline")
	path := filepath.Join(dir, "out")
	for _, name := range inputs.Paths() {
		if strings.HasSuffix(name, ".jar") {
			path += string(filepath.ListSeparator) + filepath.Join(dir, name)
		}
	}

	args = append(args, "-sourcepath", filepath.Join(dir, "src"), "-d", filepath.Join(dir, "out"), "-cp", path)
	for _, entry := range entries {
		args = append(args, filepath.Join(dir, entry))
	}
	return args
}

// javac compiles the entries and whatever they refer to, and returns the folder of classes. It uses
// the shared compiler, which is part of the adapter, unless the adapter itself is being compiled.
func (k jdk) javac(
	ctx context.Context, host *build.Host, adapter string, inputs build.Files, entries []string,
) (string, error) {
	args := javacArgs("", inputs, entries)
	return host.Cache.Get("java-"+inputs.Digest(append(args, k.home, k.release)...), inputs, func(dir string) error {
		err := errServer
		if adapter != "" {
			err = k.compileShared(ctx, host, adapter, dir, javacArgs(dir, inputs, entries))
		}

		if errors.Is(err, errServer) {
			launch := k.launch("javac")
			for _, flag := range compilerFlags() {
				launch.Argv = append(launch.Argv, "-J"+flag)
			}
			launch.Argv = append(launch.Argv, args...)
			launch.View.Dir = dir
			launch.View.Writable = []string{dir}
			_, err = host.Compile(ctx, launch)
		}

		var failure *build.Failure
		if errors.As(err, &failure) && machineTrouble.MatchString(failure.Output) && !tooDeep(failure.Output) {
			return errors.New("javac does not work: " + failure.Output)
		}
		return err
	})
}

// machineTrouble matches the output of a compiler that failed for a reason other than the source.
var machineTrouble = regexp.MustCompile(`\A\s*(\z|Error occurred|#|\[[\d.]+s\]|OpenJDK|The system is out of)|` +
	`(?m)^\S+ (\S+ )?error while (writing|reading) .*(No space left|Too many open files)`)

// tooDeep reports whether javac ran out of stack. That is the fault of the source, not of the
// machine.
func tooDeep(output string) bool { return strings.Contains(output, "java.lang.StackOverflowError") }
