// Package java runs bots that are Java sources.
package java

import (
	"context"
	"embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

//go:embed adapter/*.java
var adapter embed.FS

//go:embed starter/MyBot.java
var starter string

const (
	// newRatio is the size of the heap's part for old objects, relative to its part for new ones. A
	// single large array must fit in the old part, so that part gets all of the bot's memory.
	newRatio = 8
	// overhead is the JVM's memory beside the heap: code, classes and threads' stacks.
	overhead = 192 << 20
)

const adapterSample = `public class Adapter {
  public int[] move(int[] piles) {
    piles[0] -= new MODULE().choose(piles[0]); // call your own code here
    return piles;
  }
}
`

func adapterFor(stem string) string { return strings.ReplaceAll(adapterSample, "MODULE", stem) }

// Language returns the description of Java.
func Language() *build.Language {
	return &build.Language{
		Names:           []string{"java"},
		Extensions:      []string{".java"},
		Find:            find,
		Starter:         func(string) (string, error) { return starter, nil },
		WithoutComments: withoutComments,
		OutsideNames:    outsideNames,
		Loaders: []string{
			"java.lang.Class.forName", "java.lang.ClassLoader", "java.net.URLClassLoader", "java.util.ServiceLoader",
			"java.lang.invoke.MethodHandles.Lookup.findClass", "java.lang.ProcessBuilder", "java.lang.Runtime.exec",
			"java.lang.Class.getClassLoader", "java.lang.Thread.getContextClassLoader",
		},
		ForCommand: forCommand,
		CompileAll: compileAll,
		References: references,
		Prepare:    prepare,
		Syntax: &build.Syntax{
			Length: "piles.length", True: "true", False: "false", Null: "null",
			HowToWriteMove: "add the method public int[] move(int[] state) to your class",
			Adapter:        adapterFor, AdapterName: "Adapter.java",
		},
	}
}

// compileAll does what "javac *.java" does in the bot's folder, with the course's files added. Each
// file keeps its name, so that name must match the file's public class.
func compileAll(ctx context.Context, j *build.Job) error {
	c := &compilation{Job: j, entries: j.Beside(".java"), keepNames: true}
	if err := j.Follow(Language(), c.entries...); err != nil {
		return err
	}
	_, err := c.run(ctx)
	return err
}

func isNotJava(path string) bool { return filepath.Ext(path) != ".java" }

// withoutComments removes the comments from a source, and keeps its string literals.
func withoutComments(_ string, source []byte) string { return build.DropComments(notCode, source) }

// prepare compiles the bot, and returns how to run it with the adapter.
func prepare(ctx context.Context, job *build.Job) (build.Launch, error) {
	c := &compilation{Job: job, entries: []string{job.Path}}
	classes, err := c.run(ctx)
	if err != nil {
		return build.Launch{}, err
	}

	bot := c.files[job.Path]
	workDir := job.RunningPath(job.WorkDir)
	path := append([]string{c.adapter, classes, filepath.Join(classes, "lib", "*")}, resourceFolders(job, bot)...)
	args := slices.Concat(c.botFlags(bot), []string{"-cp", classPath(workDir, path...)}, adapterCommand(job, bot))

	launch := c.kit.launch("java", args...)
	launch.View.Readable = append(launch.View.Readable, c.adapter, classes)
	launch.IsAdapter = true
	launch.CanRemake = true
	launch.Overhead = overheadFor(job.Memory)
	launch.Trace = syscall.SIGQUIT
	launch.Explain = explain

	launch.Renamed = map[string]string{}
	for name, origin := range c.origins {
		launch.Renamed[filepath.Base(name)] = filepath.Base(origin)
	}

	if !build.IsASCII(classPath(workDir, c.adapter)) {
		launch.MachineFault = lostAdapter
	}
	return launch, nil
}

// botFlags returns the flags for the JVM in which a bot plays.
func (c *compilation) botFlags(bot file) []string {
	flags := slices.Concat(quickStart(), heapFlags(c.Job))
	flags = append(flags, "-XX:-OmitStackTraceInFastThrow", "-Djava.awt.headless=true")

	if c.kit.AtLeast("9") { // the adapter seeds generators that are private to these packages
		flags = append(flags, "--add-opens=java.base/java.lang=ALL-UNNAMED")
		flags = append(flags, "--add-opens=java.base/java.util=ALL-UNNAMED")
	}
	if bot.compact {
		flags = append(flags, "-Dnimarena.compact=true")
	}
	return flags
}

// adapterCommand returns the adapter's class and its arguments, which NimarenaAdapter.java explains.
func adapterCommand(job *build.Job, bot file) []string {
	shape := "form"
	if job.HasStandardMove() {
		shape = "standard"
	} else if len(job.Calls) > 0 {
		shape = "call"
	}

	command := []string{"NimarenaAdapter", process.Channel, shape, filepath.Base(job.Path)}
	for _, class := range bot.classes {
		command = append(command, bot.fullName(class))
	}
	return command
}

// overheadFor returns the memory that a JVM needs on top of a bot's limit.
func overheadFor(memory int64) int64 { return memory/newRatio + overhead }

// heapFlags returns the flags that fit the heap to the bot's memory limit. Without them, the JVM
// sizes its heap by the machine's memory, and may fail to start.
func heapFlags(j *build.Job) []string {
	if j.Memory == 0 {
		return []string{"-Xms8m"}
	}
	heap := j.Memory + j.Memory/newRatio
	return []string{"-Xms8m", fmt.Sprint("-XX:NewRatio=", newRatio), fmt.Sprintf("-Xmx%dk", heap>>10)}
}

// compileAdapter returns the folder of the adapter's classes.
func compileAdapter(ctx context.Context, host *build.Host, kit jdk) (string, error) {
	files, err := build.FilesOf(adapter, "adapter")
	if err != nil {
		return "", err
	}

	inputs := build.Files{}
	for name, data := range files {
		inputs["src/"+name] = data
	}

	classes, err := kit.javac(ctx, host, "", inputs, inputs.Paths())
	if err != nil {
		return "", fmt.Errorf("the JDK in %s cannot compile nimarena's adapter: %s", kit.home, err.Error())
	}
	return classes, nil
}

// explain implements [build.Launch].Explain for a JVM that has run out of memory.
func explain(output string) (cause, tidied string) {
	if strings.Contains(output, "OutOfMemoryError") {
		return "out of memory", output
	}
	return "", output
}
