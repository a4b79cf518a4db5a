package external

import (
	"cmp"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nimarena/nimarena/players/external/internal/process"
)

// traceTime is how long a bot that is being stopped gets to say where it is.
const traceTime = 250 * time.Millisecond

// A tracer finds the line at which a process is stuck. It passes on the process's standard error
// until ask is called. From then on, it searches that output for a stack trace instead.
type tracer struct {
	program *Program
	to      io.Writer

	mu      sync.Mutex
	pattern *regexp.Regexp // a place in the bot's code; nil until ask is called
	recent  []byte         // the end of the output since then
	place   string         // the first match, such as bot.py:3
}

func (t *tracer) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pattern == nil {
		return t.to.Write(p)
	}

	t.recent = append(t.recent[max(0, len(t.recent)-tailBytes):], p...)
	m := t.pattern.FindStringSubmatch(string(t.recent))
	if m != nil && t.place == "" {
		file, cell, line := m[1], m[2], m[3]
		t.place = cmp.Or(t.program.launch.Renamed[file], file) + cell + ":" + line
	}
	return len(p), nil
}

// ask signals the process to print its stack, and waits for the innermost line of the bot's own
// code.
func (t *tracer) ask(running *process.Process) {
	launch := t.program.launch
	if launch.Trace == nil {
		return
	}

	running.Flush()
	t.mu.Lock()
	t.pattern = t.program.placePattern()
	t.mu.Unlock()
	if running.Signal(launch.Trace) != nil {
		return // Windows has no such signals
	}

	for began := time.Now(); t.found() == "" && running.Running() && time.Since(began) < traceTime; {
		time.Sleep(2 * time.Millisecond)
	}
}

// placePattern returns a pattern for a line of the bot's own code in any language's stack trace. It
// captures the file's name, the cell if the file is a notebook, and the number of the line.
// Line 0 is no place: Go reports it for an empty loop.
func (p *Program) placePattern() *regexp.Regexp {
	var names []string
	for _, path := range slices.AppendSeq(p.job.Sources.Paths(), maps.Keys(p.launch.Renamed)) {
		names = append(names, regexp.QuoteMeta(strings.ToValidUTF8(filepath.Base(path), "?")))
	}
	return regexp.MustCompile(`[/(\s](` + strings.Join(names, "|") + `)( cell \d+)?(?:", line |:)([1-9]\d*)\D`)
}

// found returns a place such as bot.py:3, or "" if none was found.
func (t *tracer) found() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.place
}
