package java

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/cache"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// A jdk is an installed Java Development Kit.
type jdk struct{ home, release string }

var javaHome = regexp.MustCompile(`java\.home = (.*\S)`)

func findJDK(ctx context.Context, h *build.Host) (jdk, error) {
	return cache.Once(&h.Memo, "jdk", func() (jdk, error) {
		javac, err := exec.LookPath("javac")
		if err != nil && os.Getenv("JAVA_HOME") != "" {
			javac, err = exec.LookPath(filepath.Join(os.Getenv("JAVA_HOME"), "bin", "javac"))
		}
		if err != nil {
			return jdk{}, fmt.Errorf("%w: javac is not on PATH; install a JDK", build.ErrNoToolchain)
		}
		home := filepath.Dir(filepath.Dir(build.Resolve(javac)))
		release, err := os.ReadFile(filepath.Join(home, "release"))
		if err != nil { // a shim, so ask it
			release, _ = exec.CommandContext(ctx, javac, "-J-XshowSettings:properties", "-version").CombinedOutput()
			m := javaHome.FindSubmatch(release)
			if m == nil {
				return jdk{}, fmt.Errorf("%w: %s does not run; install a JDK", build.ErrNoToolchain, javac)
			}
			home = string(m[1])
			release, _ = os.ReadFile(filepath.Join(home, "release"))
		}
		return jdk{home, string(release)}, nil
	})
}

// quickStart returns the flags that make a JVM start fast, and leave no file behind.
func quickStart() []string {
	return []string{
		"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+SuppressFatalErrorMessage",
		"-Dfile.encoding=UTF-8",
	}
}

func (k jdk) launch(program string, args ...string) build.Launch {
	l := build.Launch{Argv: append([]string{filepath.Join(k.home, "bin", program)}, args...)}
	l.View.Readable = sandbox.Prefix(k.home)
	if runtime.GOOS == "linux" {
		l.Env = []string{"LC_ALL=C.UTF-8"} // or the JVM cannot open a path with a non-ASCII letter
	}
	return l
}

func classPath(classes string) []string { return []string{classes, filepath.Join(classes, "lib", "*")} }

func compilerFlags() []string { return append(quickStart(), "-Xmx384m", "-Duser.language=en") }

// javacArgs returns the arguments that compile entries in dir.
func javacArgs(dir string, inputs cache.Files, entries []string) []string {
	// Joining strings the old way spares the first move the set-up of the new one.
	args := strings.Fields("-proc:none -g -nowarn -encoding UTF-8 -Xmaxerrs 10 -Xprefer:source -XDstringConcat=inline")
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

// javac compiles entries and what they refer to, and returns the folder of
// classes. It uses the adapter's shared compiler, if there is an adapter yet.
func (k jdk) javac(ctx context.Context, h *build.Host, adapter string, inputs cache.Files, entries []string) (string,
	error) {
	args := javacArgs("", inputs, entries)
	return h.Cache.Get("java-"+inputs.Digest(append(args, k.home, k.release)...), inputs, func(dir string) error {
		err := errServer
		if adapter != "" {
			err = k.compileShared(ctx, h, adapter, dir, javacArgs(dir, inputs, entries))
		}
		if errors.Is(err, errServer) {
			l := k.launch("javac")
			for _, flag := range compilerFlags() {
				l.Argv = append(l.Argv, "-J"+flag)
			}
			l.Argv = append(l.Argv, args...)
			l.View.Dir = dir
			l.View.Writable = []string{dir}
			_, err = h.Compile(ctx, l)
		}
		var failure *build.Failure
		if errors.As(err, &failure) && machineTrouble.MatchString(failure.Output) {
			return errors.New("javac does not work: " + failure.Output)
		}
		return err
	})
}

// machineTrouble matches the words of a compiler that could not do its job.
var machineTrouble = regexp.MustCompile(`\A\s*(\z|Error occurred|#|\[[\d.]+s\]|bwrap:|OpenJDK|The system is out of)|` +
	`(?m)^\S+ (\S+ )?error while (writing|reading) .*(No space left|Too many open files)`)
