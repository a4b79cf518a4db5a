package external

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/adapters"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// jvmFlags make a JVM start fast, and leave no file behind.
const jvmFlags = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:+SuppressFatalErrorMessage -Dfile.encoding=UTF-8"

// A jdk is an installed Java Development Kit.
type jdk struct{ home, release string }

var javaHome = regexp.MustCompile(`java\.home = (.*\S)`)

func findJDK(ctx context.Context) (jdk, error) {
	candidates := []string{"javac"}
	if home := os.Getenv("JAVA_HOME"); home != "" {
		candidates = append(candidates, filepath.Join(home, "bin", "javac"))
	}
	javac, err := findTool("a JDK (Java 11 or later)", candidates...)
	if err != nil {
		return jdk{}, err
	}
	home := filepath.Dir(filepath.Dir(resolve(javac)))
	release, err := os.ReadFile(filepath.Join(home, "release"))
	if err != nil { // a shim, so ask it
		release, _ = exec.CommandContext(ctx, javac, "-J-XshowSettings:properties", "-version").CombinedOutput()
		m := javaHome.FindSubmatch(release)
		if m == nil {
			return jdk{}, fmt.Errorf("%w: %s does not run; install a JDK", ErrNoToolchain, javac)
		}
		home = string(m[1])
		release, _ = os.ReadFile(filepath.Join(home, "release"))
	}
	return jdk{home, string(release)}, nil
}

func (k jdk) launch(program string, args ...string) launch {
	l := launch{argv: append([]string{filepath.Join(k.home, "bin", program)}, args...), view: sandbox.View{Readable: sandbox.Prefix(k.home)}}
	if runtime.GOOS == "linux" {
		l.env = []string{"LC_ALL=C.UTF-8"} // or the JVM cannot open a path with a non-ASCII letter
	}
	return l
}

func (j *job) java(ctx context.Context) (*Program, error) {
	k, err := once(j.Builder, "jdk", func() (jdk, error) { return findJDK(ctx) })
	if err != nil {
		return nil, err
	}
	const adapterFile = "src/NimarenaAdapter.java"
	adapter, err := j.javac(ctx, k, files{adapterFile: []byte(adapters.Java)}, []string{adapterFile}, nil)
	if err != nil {
		return nil, err
	}
	classes, sources, err := j.compileJava(ctx, k, nil)
	if err != nil {
		return nil, err
	}

	args := strings.Fields(jvmFlags + " -Xms8m -XX:-OmitStackTraceInFastThrow --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED")
	if j.options.Memory > 0 {
		args = append(args, fmt.Sprintf("-Xmx%dk", j.options.Memory*6/10>>10)) // the JVM needs the rest
	}
	args = append(args, "-cp", classPath(adapter, classes), "NimarenaAdapter", process.Channel, filepath.Base(j.Path))
	bot := parseJava(sources[j.Path])
	for _, class := range bot.classes {
		args = append(args, strings.TrimPrefix(bot.pkg+"."+class, "."))
	}
	l := k.launch("java", args...)
	l.adapter, l.view.Dir, l.view.Readable = true, filepath.Dir(j.Path), append(l.view.Readable, adapter, classes)
	return j.program(l, sources), nil
}
