package handout

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

// javaRulesName is the one file of a Java course that has the rules. The referee, Random and Genius ask it.
const javaRulesName = "NimRules.java"

// writeJavaGame adds the Java game to a new course.
func writeJavaGame(ctx context.Context, dir string, rules nim.Rules, start []int) error {
	for _, folder := range []string{"starter", "private"} {
		if err := copyTemplate("java/"+folder, filepath.Join(dir, folder)); err != nil {
			return err
		}
	}

	starter := filepath.Join(dir, "starter")
	path := filepath.Join(starter, javaRulesName)
	if err := os.WriteFile(path, javaRules(submission.ReadFile(path), rules, start), 0o666); err != nil {
		return err
	}
	if err := submission.WriteChecksums(starter); err != nil {
		return err
	}
	return compileGenius(ctx, dir)
}

// javaRules rewrites the return statements in the source of NimRules to follow the given rules.
func javaRules(source []byte, rules nim.Rules, start []int) []byte {
	allows := "take >= 1 && take <= size"
	switch {
	case rules.Takes == nim.Squares():
		allows += " && Math.sqrt(take) % 1 == 0"
	case !rules.Takes.IsZero():
		takes := strings.Trim(yamlList(rules.Takes), "[]")
		allows += " && (take == " + strings.ReplaceAll(takes, ", ", " || take == ") + ")"
	case rules.MaxTake == nim.Half:
		allows += " && take <= Math.max(size / 2, 1)"
	case rules.MaxTake > 0:
		allows += fmt.Sprint(" && take <= ", rules.MaxTake)
	}

	returnValues := map[string]string{
		"lastMoveWins": fmt.Sprint(rules.Normal),
		"allows":       allows,
		"start":        "new int[] {" + strings.Trim(yamlList(start), "[]") + "}",
	}
	for method, value := range returnValues {
		returned := regexp.MustCompile(`(` + method + `\([^)]*\)\s*\{\s*return )[^;]*`)
		source = returned.ReplaceAll(source, []byte("${1}"+value))
	}
	return source
}

// compileGenius compiles GeniusPlayer for Java 8, so that it runs on every student's JDK.
func compileGenius(ctx context.Context, dir string) error {
	javac, err := exec.LookPath("javac")
	if err != nil {
		return fmt.Errorf("%w: javac is not on PATH; install a JDK, to compile the assignment's Genius",
			external.ErrNoToolchain)
	}

	var out []byte
	for _, target := range [][]string{{"--release", "8"}, {}} { // Java 8 itself has no such flag.
		args := slices.Concat(target, []string{
			"-g:none", "-implicit:none", "-sourcepath", "starter", "-d", "starter",
			filepath.Join("private", "GeniusPlayer.java"),
		})
		cmd := exec.CommandContext(ctx, javac, args...)
		cmd.Dir = dir
		out, err = cmd.CombinedOutput()
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("%w: javac cannot compile the assignment's Genius (%w)\n%s", external.ErrNoToolchain, err, out)
}
