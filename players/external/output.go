package external

import (
	"bytes"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/nimarena/nimarena/internal/prose"
)

const (
	keptBytes = 64 << 10 // enough for the whole of a runtime's report of a crash
	tailBytes = 2000     // the most that a report shows of one stream
	tailLines = 20       // the same limit, in lines
	logBytes  = 10 << 20 // the most that a log takes
)

// A tail keeps the end of one of a bot's streams, and passes all of it to a log.
type tail struct {
	log *log

	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.log.write(p)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p[max(0, len(p)-keptBytes):]...)
	if len(t.data) > 2*keptBytes {
		t.data = append(t.data[:0], t.data[len(t.data)-keptBytes:]...)
	}
	return len(p), nil
}

func (t *tail) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = t.data[:0]
}

func (t *tail) all() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}

// lastLines returns the last few lines of some output, each with its line break. It returns a part
// of a line only if the last line is too long.
func lastLines(output string) string {
	text := strings.TrimRight(output[max(0, len(output)-tailBytes):], "\r\n")
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	if len(output) > tailBytes && len(lines) > 1 {
		lines = lines[1:] // the first line was cut
	}
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n") + "\n"
}

// A log takes the output of all of a program's processes, up to a limit.
type log struct {
	to io.Writer // nil for none

	mu      sync.Mutex
	written int
	partial []byte // the first bytes of a character whose rest has not arrived yet
}

// write adds output to the log, made safe to show. It ignores errors, because a full disk must not
// stop a game.
func (l *log) write(p []byte) {
	if l.to == nil {
		return
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if l.written >= logBytes {
		return
	}

	// A character may be split between two writes, so an unfinished one waits for the next.
	p, l.partial = append(l.partial, p...), nil
	for i := max(0, len(p)-utf8.UTFMax); i < len(p); i++ {
		if !utf8.FullRune(p[i:]) {
			p, l.partial = p[:i], bytes.Clone(p[i:])
		}
	}

	text := prose.Safe(string(p))
	l.written += len(text)
	if l.written >= logBytes {
		text += "\n[nimarena: the log is full, and ends here]\n"
	}
	_, _ = io.WriteString(l.to, text)
}
