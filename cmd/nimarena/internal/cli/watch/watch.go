// Package watch runs a job again whenever a program's sources are saved.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external"
)

// settleTime lets an editor finish a save that it makes in several steps.
const settleTime = 100 * time.Millisecond

// ErrNothing means that none of the words is a file or a folder.
var ErrNothing = errors.New("there is no file to watch")

// Run calls job at once and after each save, until ctx ends. A save cancels a job that is still running.
//
// The words are those that name the program and start it. Of each that is a folder, and beside each that is a
// file, it watches the sources: the files in one of our languages, or with the extension of one of the words.
func Run(ctx context.Context, words []string, job func(context.Context)) error {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer events.Close()
	w := watcher{events, words}
	for err == nil {
		if err := w.addFolders(); err != nil {
			return err
		}
		running, cancel := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			job(running)
		}()
		err = w.awaitSave(ctx)
		cancel()
		<-done
	}
	return err
}

type watcher struct {
	*fsnotify.Watcher
	words []string
}

// addFolders watches folders and not files, since many editors save by replacing the file.
func (w watcher) addFolders() error {
	for _, word := range w.words {
		info, err := os.Stat(word)
		switch {
		case err != nil:
			continue
		case info.IsDir():
			err = w.addTree(disk.Resolve(word))
		default:
			err = w.Add(filepath.Dir(disk.Resolve(word)))
		}
		if err != nil {
			return fmt.Errorf("cannot watch %s: %w", word, err)
		}
	}
	if len(w.WatchList()) == 0 {
		return ErrNothing
	}
	return nil
}

func (w watcher) addTree(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if path != root && (disk.IsLitter(entry.Name()) || disk.IsEnvironment(path)) {
			return fs.SkipDir
		}
		return w.Add(path)
	})
}

func (w watcher) awaitSave(ctx context.Context) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-settled:
			return nil
		case err := <-w.Errors:
			return fmt.Errorf("cannot watch files: %w", err)
		case event := <-w.Events:
			if event.Op != fsnotify.Chmod && w.isSource(event.Name) {
				settled = time.After(settleTime)
			}
		}
	}
}

// isSource leaves out what a bot or a check writes, which would start the job for ever.
func (w watcher) isSource(path string) bool {
	if disk.IsLitter(filepath.Base(path)) {
		return false
	}
	extension := filepath.Ext(path)
	for _, word := range w.words {
		if path == disk.Resolve(word) || extension != "" && extension == filepath.Ext(word) {
			return true
		}
	}
	return external.IsSource(path)
}
