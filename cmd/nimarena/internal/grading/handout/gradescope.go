package handout

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/players/external"
)

// writeAutograder adds Gradescope's two scripts to a new course, and records the version that they install.
func writeAutograder(ctx context.Context, dir string) error {
	if err := copyTemplate("gradescope", dir); err != nil {
		return err
	}
	for _, script := range []string{"setup.sh", "run_autograder"} {
		if err := os.Chmod(filepath.Join(dir, script), 0o755); err != nil {
			return err
		}
	}
	return recordLanguageVersion(ctx, filepath.Join(dir, "course.yaml"))
}

var languageLine = regexp.MustCompile(`(?m)^language: *(\w+).*\n`)

// recordLanguageVersion adds this computer's version of the language to a course file, if it has the language.
func recordLanguageVersion(ctx context.Context, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	line := languageLine.FindSubmatch(text)
	if line == nil {
		return nil
	}

	version, err := installedVersion(ctx, string(line[1]))
	if err != nil || version == "" {
		return err
	}
	added := fmt.Sprintf("${0}language_version: %q # what Gradescope installs\n", version)
	return os.WriteFile(path, languageLine.ReplaceAll(text, []byte(added)), 0o666)
}

// installedVersion returns this computer's version of a language, or "" if it is not installed.
func installedVersion(ctx context.Context, language string) (string, error) {
	cache, err := os.MkdirTemp("", "nimarena-version-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(cache)

	builder, err := external.NewBuilder(ctx, external.Options{CacheDir: cache})
	if err != nil {
		return "", err
	}
	defer builder.Close()

	_, version, err := builder.Toolchain(ctx, language)
	if errors.Is(err, external.ErrNoToolchain) {
		return "", nil
	}
	return course.LanguageVersion(language, version), err
}
