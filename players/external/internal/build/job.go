package build

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	maxFiles    = 2000
	maxFileSize = 64 << 20
)

// ErrTooLarge means that a file is larger than any source.
var ErrTooLarge = fmt.Errorf("it is over %d MB", maxFileSize>>20)

// A Job describes the build of one bot. Its paths are absolute, with links resolved.
type Job struct {
	*Host
	Path      string   // the bot's file
	Folder    string   // a folder that belongs entirely to the bot; empty for a lone file
	Others    []string // the files and folders of other bots
	ShownPath string   // Path as the user wrote it
	Overlay   Files    // files that are added to the bot's own, or replace them
	Alone     bool     // whether to compile the files beside Path only if it needs them

	// WithData makes the private copy of a lone file include all the data files beside it.
	// Otherwise the copy has only those that the sources name.
	WithData bool
	// IsBot reports whether another file has a move of its own.
	IsBot func(path string) bool

	Move    protocol.Function // the standard move, once it has been chosen
	Calls   []string          // expressions to evaluate in place of the standard move
	Form    protocol.Form     // what a move returns; empty during the search for the move
	Skipped []protocol.Skip   // statements that must not run as the bot loads

	Sources Files              // the bot's file, and the files that it imports
	WorkDir string             // the folder in which the bot runs
	reads   []string           // the Reads of its Launch
	texts   map[string]decoded // the files that Text has decoded
	copy    *Copy              // nil if the bot runs where it is
}

// ResetFiles clears the files that a Job has read. Call it on a copy of a Job, so that the copy shares
// no state with the original.
func (j *Job) ResetFiles() {
	j.Sources = Files{}
	j.texts = map[string]decoded{}
	j.copy = nil
}

// Clone returns a copy of the Job that can read more files while other goroutines use the original.
func (j *Job) Clone() *Job {
	clone := *j
	clone.Sources = maps.Clone(j.Sources)
	clone.texts = maps.Clone(j.texts)
	return &clone
}

// AddToOverlay adds the contents of some folders to the Overlay, beside the bot's file.
func (j *Job) AddToOverlay(folders []string) error {
	if j.Overlay == nil {
		j.Overlay = Files{}
	}

	for _, dir := range folders {
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				j.Overlay[filepath.Join(filepath.Dir(j.Path), name)], err = ReadFile(filepath.Join(dir, name))
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("reading %s: %s", dir, err.Error())
		}
	}
	return nil
}

// HasStandardMove reports whether the bot has the standard shape, with move returning the piles.
func (j *Job) HasStandardMove() bool { return len(j.Calls) == 0 && j.Form == protocol.Piles }

// ReadFile reads a file, and refuses one that is too large to be a source.
func ReadFile(path string) ([]byte, error) {
	data, err := disk.ReadLimited(path, maxFileSize)
	if errors.Is(err, disk.ErrTooLarge) {
		return nil, fmt.Errorf("%s: %w", path, ErrTooLarge)
	}
	return data, err
}

// Read reads one of the bot's files. If the Overlay has that path, Read returns the Overlay's file.
// If the bot lacks the file, Read returns the included file that stands in for it.
func (j *Job) Read(path string) ([]byte, error) {
	if j.Overlay[path] != nil {
		return j.Overlay[path], nil
	}
	data, err := ReadFile(cmp.Or(j.standIn(path), path))
	if errors.Is(err, ErrTooLarge) {
		return nil, Fail("cannot be read", err.Error())
	}
	return data, err
}

// Owns reports whether path is a file that the bot may use. In a sandbox,
// links are not followed, since they could lead anywhere.
func (j *Job) Owns(path string) bool {
	if j.Overlay[path] != nil || j.standIn(path) != "" {
		return true
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || j.BelongsToOtherBot(path) {
		return false
	}
	return j.Sandbox == nil || disk.Resolve(path) == path
}

// BelongsToOtherBot reports whether path belongs to another bot.
func (j *Job) BelongsToOtherBot(path string) bool {
	return slices.ContainsFunc(j.Others, func(other string) bool {
		return disk.Inside(path, other) && !disk.Inside(j.Path, other)
	})
}

// Neighbours returns the files in dir that have that extension, and that the bot may use.
func (j *Job) Neighbours(dir, extension string) (paths []string) {
	entries, _ := os.ReadDir(dir) // a missing file is reported when it is needed
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if filepath.Ext(path) == extension && !disk.IsJunk(entry.Name()) && j.Owns(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// Follow adds files to Sources, and then the files that they refer to, and so on.
func (j *Job) Follow(lang *Language, paths ...string) error {
	seen := map[string]bool{}
	for queue := slices.Clone(paths); len(queue) > 0 && len(j.Sources) < maxFiles; queue = queue[1:] {
		data, err := j.Read(queue[0])
		if err != nil {
			return err
		}

		j.Sources[queue[0]] = data
		for _, path := range lang.References(j, queue[0]) {
			if !seen[path] && j.Sources[path] == nil && j.Owns(path) {
				queue = append(queue, path)
			}
			seen[path] = true
		}
	}
	return nil
}

// Dirs returns the bot's folder, and those above it within its Folder.
func (j *Job) Dirs() []string {
	dir := filepath.Dir(j.Path)
	dirs := []string{dir}
	for j.Folder != "" && dir != j.Folder && disk.Inside(dir, j.Folder) {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// TopDir returns the bot's Folder. For a lone file, it returns the folder that the file is in.
func (j *Job) TopDir() string {
	dirs := j.Dirs()
	return dirs[len(dirs)-1]
}

// WalkIncluded calls visit for each file of the included folders that has one of the extensions.
func (j *Job) WalkIncluded(extensions []string, visit func(path, relative string, data []byte)) error {
	count := 0
	for _, dir := range j.Include {
		err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
			if err != nil || path == dir {
				return err
			}

			isEnvironment := d.IsDir() && disk.IsEnvironment(path)
			skip := disk.IsJunk(d.Name()) || j.BelongsToOtherBot(path) || isEnvironment
			if skip && d.IsDir() {
				return filepath.SkipDir
			}
			if skip || d.IsDir() || !slices.Contains(extensions, filepath.Ext(path)) {
				return nil
			}

			count++
			if count > maxFiles {
				return fmt.Errorf("it has over %d files", maxFiles)
			}

			data, err := ReadFile(path)
			if err == nil {
				visit(path, filepath.ToSlash(path[len(dir)+1:]), data)
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("including %s: %w", dir, err)
		}
	}
	return nil
}

// SaveSettings writes an adapter's settings as JSON, and adds to its launch what the adapter needs
// in order to read them. The variable NIMARENA_SETTINGS names the file.
func (j *Job) SaveSettings(launch *Launch, settings any) error {
	data, err := json.Marshal(settings)
	if err != nil {
		return err
	}

	dir, err := j.Cache.NewFolder(Files{"settings": data})
	if err != nil {
		return err
	}

	launch.Env = append(launch.Env, "NIMARENA_SETTINGS="+filepath.Join(dir, "settings"))
	launch.View.Readable = append(launch.View.Readable, dir)
	return nil
}

// CompleteLaunch adds to a language's Launch what every bot needs: its memory limit, its working
// folder, and the files that it may see.
func (j *Job) CompleteLaunch(launch Launch) Launch {
	if launch.Memory == 0 && j.Memory > 0 {
		launch.Memory = j.Memory + launch.Overhead
	}
	if launch.View.Dir == "" {
		launch.View.Dir = j.RunningPath(j.WorkDir)
	}

	j.reads = launch.Reads
	launch.View.Hidden = j.Others
	launch.View.Readable = slices.Concat(launch.View.Readable, j.Include)
	if j.copy != nil {
		launch.View.Readable = append(launch.View.Readable, j.copy.linked...)
		launch.View.Copied = j.copy.to
		launch.View.CopiedSize = j.copy.size
	}
	return launch
}
