package external

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
)

// placeAdapter adds the user's adapter to the bot's files, and makes it the file that is run.
//
// The adapter goes beside a lone file. In a Folder, it goes in the subfolder where it finds the
// most files that it imports. With a Run command it goes at the top, where that command runs.
func (b *bot) placeAdapter() {
	job := &b.template
	dir := cmp.Or(job.Folder, filepath.Dir(job.Path))
	if job.Folder != "" && b.builder.options.Run == "" {
		dir = b.bestFolderForAdapter()
		b.entries = nil // the adapter's imports decide which of the folder's files are the bot
	}

	b.putAdapterIn(dir)
	job.ShownPath = b.builder.options.Adapter
	b.entries = append(b.entries, job.Path)
}

// bestFolderForAdapter tries the adapter in each folder of the bot's Folder, and returns the one
// where it finds the most of its imports. A tie goes to the folder of the bot's file, if one was
// named, and then to the top.
func (b *bot) bestFolderForAdapter() string {
	job := &b.template
	dirs := append([]string{job.Folder}, foldersIn(job.Folder)...)
	if job.Path != "" {
		dirs = slices.Insert(dirs, 0, filepath.Dir(job.Path))
	}

	best, maxFound := dirs[0], 0
	for _, dir := range dirs {
		b.putAdapterIn(dir)
		found := slices.DeleteFunc(b.language.References(job, job.Path), func(path string) bool {
			return path == job.Path || !job.Owns(path)
		})
		if len(found) > maxFound {
			best = dir
			maxFound = len(found)
		}
	}
	return best
}

// putAdapterIn makes the user's adapter the bot's file, as if it were saved in dir.
func (b *bot) putAdapterIn(dir string) {
	job := &b.template
	job.Path = filepath.Join(dir, filepath.Base(b.builder.options.Adapter))
	job.Overlay = build.Files{job.Path: b.builder.adapter}
	job.ResetFiles()
}

// foldersIn returns the folders below root that could hold sources. It skips what it cannot read.
func foldersIn(root string) (dirs []string) {
	const maxFolders = 200
	_ = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.IsDir() || path == root {
			return nil
		}
		if disk.IsJunk(d.Name()) || disk.IsEnvironment(path) || len(dirs) == maxFolders {
			return filepath.SkipDir
		}
		dirs = append(dirs, path)
		return nil
	})
	return dirs
}
