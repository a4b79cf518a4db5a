package java

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

// classPath returns the argument of -cp for a JVM that runs in dir.
//
// On Windows, the JVM loses any letter of its arguments that is outside the system's code page.
// Such letters are mostly in the user's name, so we use a relative path if that leaves them out.
func classPath(dir string, entries ...string) string {
	var spelled []string
	for _, entry := range entries {
		relative, err := filepath.Rel(dir, entry)
		if err == nil && !build.IsASCII(entry) && build.IsASCII(relative) {
			entry = relative
		}
		spelled = append(spelled, entry)
	}
	return strings.Join(spelled, string(filepath.ListSeparator))
}

// lostAdapter returns an error if the JVM's output shows that it could not read its class path.
func lostAdapter(output string) error {
	if !strings.Contains(output, "Could not find or load main class NimarenaAdapter") {
		return nil
	}
	return errors.New("java cannot read the path of nimarena's cache: " +
		"set NIMARENA_CACHE to a folder whose path has only English letters")
}

// resourceFolders returns the folders in which the bot's author expects getResource to look: beside
// the sources, and in folders such as Maven's.
func resourceFolders(job *build.Job, bot file) []string {
	dirs := []string{bot.sourceRoot(job.Path), filepath.Dir(job.Path)}
	for _, dir := range job.Dirs() {
		for _, name := range []string{"resources", "res", "src/main/resources"} {
			info, err := fs.Stat(os.DirFS(dir), name)
			if err == nil && info.IsDir() {
				dirs = append(dirs, filepath.Join(dir, name))
			}
		}
	}

	for i, dir := range dirs {
		dirs[i] = job.RunningPath(dir)
	}
	return dirs
}
