package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external"
)

const (
	// settleTime lets an editor finish a save that it makes in several steps.
	settleTime = 100 * time.Millisecond
	// rescanTime is how often we look for inputs that have come or gone, which no watched folder reports.
	rescanTime = 300 * time.Millisecond
)

// errNothingToWatch means that none of the inputs is a file or a folder.
var errNothingToWatch = errors.New("there is no file to watch")

// watchedPaths are the files and folders of a job. They need not exist.
type watchedPaths struct {
	// Inputs are watched with all that is below them. A file stands for its folder too.
	Inputs []string
	// Outputs are written by the job, so a change to them is not a save.
	Outputs []string
}

// watchAndRun calls job at once and after each save, until ctx ends. Saving a source cancels
// a job that is still running. It calls paths before and after each job, and never during one.
func watchAndRun(ctx context.Context, paths func() watchedPaths, job func(context.Context)) error {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer events.Close()

	w := &watcher{tree: watchedTree{events: events}, paths: paths, job: job, writtenByJob: map[string]bool{}}
	if err := w.refresh(); err != nil {
		return err
	}
	if len(events.WatchList()) == 0 {
		return errNothingToWatch
	}

	for {
		if err := w.round(ctx); err != nil {
			return err
		}
		if err := w.refresh(); err != nil {
			return err
		}
	}
}

// A watcher tells a person's saves from the files that the job writes, such as a bot's own log.
//
// A file of data that changes during a job may be either. The job then runs once more,
// and what changes during that second run is taken for the job's own from then on.
type watcher struct {
	tree  watchedTree
	paths func() watchedPaths
	job   func(context.Context)

	outputs      []string
	writtenByJob map[string]bool
	isSecondRun  bool
}

func (w *watcher) refresh() error {
	paths := w.paths()
	w.outputs = resolveAll(paths.Outputs)
	return w.tree.watch(paths.Inputs)
}

// round runs the job, and returns when there is a reason to run it again.
func (w *watcher) round(ctx context.Context) error {
	again, err := w.runJob(ctx)
	if err != nil {
		return err
	}

	// An input that came or went during a short job must be noticed before refresh takes it as given.
	if !again && w.tree.replacedInput() == "" {
		if err := w.refresh(); err != nil {
			return err
		}
		path, err := w.next(ctx, nil)
		if err != nil {
			return err
		}
		delete(w.writtenByJob, path) // No job is running, so a person has saved it.
	}
	return w.settle(ctx, func(string) {})
}

// runJob reports whether something that the job reads was saved before the job was over.
func (w *watcher) runJob(ctx context.Context) (again bool, err error) {
	running, stop := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		w.job(running)
	}()
	defer func() {
		stop()
		<-done
	}()

	var sourceSaved, dataChanged bool
	note := func(path string) {
		switch {
		case w.isSource(path):
			sourceSaved = true
		case w.isSecondRun:
			w.writtenByJob[path] = true
		case !w.writtenByJob[path]:
			dataChanged = true
		}
	}
	for !sourceSaved {
		path, err := w.next(ctx, done)
		if err != nil {
			return false, err
		}
		if path == "" {
			break
		}
		note(path)
	}

	// The last of the job's own writes are reported just after its end.
	stop()
	err = w.settle(ctx, note)
	w.isSecondRun = dataChanged && !sourceSaved
	return sourceSaved || dataChanged, err
}

// settle waits for settleTime, and calls note for each path that changes in that time.
func (w *watcher) settle(ctx context.Context, note func(path string)) error {
	moment, cancel := context.WithTimeout(context.Background(), settleTime)
	defer cancel()
	for {
		path, err := w.next(ctx, moment.Done())
		if err != nil || path == "" {
			return err
		}
		note(path)
	}
}

// next returns the next path that changes, or "" once until is closed.
func (w *watcher) next(ctx context.Context, until <-chan struct{}) (string, error) {
	rescan := time.NewTicker(rescanTime)
	defer rescan.Stop()
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-until:
			return "", nil
		case <-rescan.C:
			if path := w.tree.replacedInput(); path != "" {
				return path, nil
			}
		case err := <-w.tree.events.Errors:
			return "", fmt.Errorf("cannot watch files: %w", err)
		case event := <-w.tree.events.Events:
			if event.Op != fsnotify.Chmod && !w.isIgnored(event.Name) {
				return event.Name, nil
			}
		}
	}
}

func (w *watcher) isIgnored(path string) bool {
	isOutput := slices.ContainsFunc(w.outputs, func(output string) bool { return disk.Inside(path, output) })
	return isOutput || isTemporary(filepath.Base(path))
}

// isSource reports whether a path is one that a bot does not write: an input itself, or a source file.
func (w *watcher) isSource(path string) bool {
	_, isInput := w.tree.inputs[path]
	return isInput || external.IsSource(path)
}

// isTemporary reports whether a name is one of those that editors and compilers make as they work.
func isTemporary(name string) bool {
	for _, pattern := range []string{"*~", "#*#", "*.swp", "*.tmp", "*___jb_*", "*.class", "4913"} {
		if matches, _ := filepath.Match(pattern, name); matches {
			return true
		}
	}
	return disk.IsJunk(name)
}
