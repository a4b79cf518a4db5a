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
	tailBytes = 2000
	tailLines = 20
	logBytes  = 10 << 20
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

// lastLines returns the end of some output, in whole lines where it can, each with its line break.
func lastLines(output string) string {
	text := strings.TrimRight(output[max(0, len(output)-tailBytes):], "\r\n")
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	if len(output) > tailBytes && len(lines) > 1 {
		lines = lines[1:]
	}
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n") + "\n"
}

// A log takes the output of all of a program's processes, up to a limit.
type log struct {
	to io.Writer // nil for none

	mu      sync.Mutex
	written int
	partial []byte // the start of a character
}

// write leaves errors to the owner of the writer: a full log must not stop a game.
func (l *log) write(p []byte) {
	if l.to == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.written >= logBytes {
		return
	}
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
