package java

import (
	"context"
	"path/filepath"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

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
