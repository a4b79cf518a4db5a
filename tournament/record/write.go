package record

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/nimarena/nimarena/tournament"
)

// flushDelay is the longest that a game waits in memory.
const flushDelay = 50 * time.Millisecond

// A Writer records each game that its event counts. A failed write ends the
// event's run with that error.
type Writer struct {
	mu     sync.Mutex
	out    *bufio.Writer
	file   *os.File    // nil unless the Writer opened the file
	unlock func()      // releases the lock on file
	chain  chain       // the checksum of the lines so far
	flush  *time.Timer // set while lines wait in out
}

// Create starts a record of an event that has no games yet. It never
// overwrites a file: the error then matches [fs.ErrExist].
func Create(path string, event *tournament.Event) (*Writer, error) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s: %w, and a record never overwrites one", path, fs.ErrExist)
	} else if err != nil {
		return nil, err
	}

	w, err := lockAndStart(f, func() (*Writer, error) { return NewWriter(f, event) })
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	return w, nil
}

// lockAndStart locks f, and then calls start. The Writer that start returns takes over the file
// and the lock. On an error, lockAndStart closes f.
func lockAndStart(f *os.File, start func() (*Writer, error)) (*Writer, error) {
	unlock, err := lock(f.Name())
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", f.Name(), err), f.Close())
	}

	w, err := start()
	if err != nil {
		unlock()
		return nil, errors.Join(fmt.Errorf("%s: %w", f.Name(), err), f.Close())
	}
	w.file, w.unlock = f, unlock
	return w, nil
}

// NewWriter is [Create] for any destination, which stays the caller's to close.
func NewWriter(out io.Writer, event *tournament.Event) (*Writer, error) {
	done, _ := event.Progress()
	if done > 0 {
		return nil, errors.New("a record must start before the first game")
	}

	w := attach(out, event, 0)
	if err := w.write(headerOf(event.Setup())); err != nil {
		return nil, err
	}
	return w, w.flushNow()
}

// attach returns a Writer that writes each further game of the event to out.
// Its checksums continue from c.
func attach(out io.Writer, event *tournament.Event, c chain) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 64<<10), chain: c}
	event.OnGame(func(g tournament.Game) error { return w.write(lineOf(g)) })
	return w
}

// write adds one line of JSON with its checksum. The line is flushed within flushDelay.
func (w *Writer) write(line any) error {
	w.mu.Lock()
	defer w.mu.Unlock()

	data, next, err := w.chain.link(line)
	if err != nil {
		return err
	}

	w.chain = next
	if w.flush == nil {
		w.flush = time.AfterFunc(flushDelay, func() { _ = w.flushNow() }) // w.out keeps the error for the next write.
	}

	// The field "sum" goes in place of the closing brace, and brings its own.
	data = next.appendEnding(data[:len(data)-1])
	_, err = w.out.Write(append(data, '\n'))
	return writeError(err)
}

func (w *Writer) flushNow() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.flush != nil {
		w.flush.Stop()
		w.flush = nil
	}
	return writeError(w.out.Flush())
}

// Close writes what is left, and reports any write that failed.
func (w *Writer) Close() error {
	err := w.flushNow()
	if w.file != nil {
		closeErr := errors.Join(w.file.Sync(), w.file.Close())
		w.unlock()
		err = cmp.Or(err, writeError(closeErr))
	}
	return err
}

func writeError(err error) error {
	if err != nil {
		return fmt.Errorf("writing the record: %w", err)
	}
	return nil
}
