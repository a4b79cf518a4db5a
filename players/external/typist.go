package external

import (
	"strings"
	"sync/atomic"
	"time"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

const (
	maxScriptOutput = 1 << 20
	// maxEndsOfInput is how often a program may ask for more input once all its lines have been
	// typed.
	maxEndsOfInput = 200
)

// A program that is not known to be reading gets a line once it has been silent for this long.
const (
	promptPatience = 100 * time.Millisecond // it has printed what is probably a prompt
	pausePatience  = time.Second            // it may be pausing for effect
	longPatience   = 3 * time.Second        // it may still be starting, or be looking for input in a loop
)

// A typist sits at a program's terminal, and types a line whenever the program waits for one. If
// all the lines came at once, the program's first reader could take them all into its buffer, and
// leave none for a second reader.
type typist struct {
	running  *process.Process
	terminal *process.Terminal
	lines    []string // the lines that are still to be typed

	turns   []turn
	printed int          // how many bytes the program has printed
	ends    int          // how often the program was told that the input has ended
	waited  atomic.Int64 // nanoseconds for which the typist kept the program waiting
}

// A turn is a typed line and what the program printed after it. The first turn has no line.
type turn struct {
	line    string
	echoed  bool // whether the output may begin with an echo of the line
	printed []byte
}

func newTypist(running *process.Process, terminal *process.Terminal, input string) *typist {
	t := &typist{running: running, terminal: terminal, turns: []turn{{}}}
	for line := range strings.Lines(disk.PlainLines(input)) {
		t.lines = append(t.lines, strings.TrimSuffix(line, "\n"))
	}
	return t
}

// Delay returns how long the machine and the typist have kept the program waiting.
func (t *typist) Delay() time.Duration { return t.running.Delay() + time.Duration(t.waited.Load()) }

// run types until the program ends. If the program must be stopped instead, run returns the reason.
func (t *typist) run() (stopped string, err error) {
	lastEvent := time.Now()
	lastTyped := lastEvent
	for {
		switch {
		case t.printed > maxScriptOutput:
			return "it printed over 1 MB", nil
		case t.ends > maxEndsOfInput:
			return "it kept asking for input after the last line was typed", nil
		}

		// We check less often as a silence gets longer.
		silence := time.Since(lastEvent)
		if t.watch(min(time.Millisecond+silence/8, 25*time.Millisecond)) {
			lastEvent = time.Now()
			continue
		}

		ended := !t.running.Running()
		wantsLine := !ended && t.wantsLine(silence)
		switch {
		case t.watch(0): // it printed this before it ended or began to wait
			lastEvent = time.Now()
		case ended:
			return "", nil
		case wantsLine:
			if err := t.typeNext(); err != nil {
				return "", err
			}
			t.excuse(time.Since(lastTyped))
			lastEvent = time.Now()
			lastTyped = lastEvent
		}
	}
}

// watch records what the program prints within wait, and reports whether there was anything.
func (t *typist) watch(wait time.Duration) bool {
	data := t.terminal.Printed(wait)
	last := &t.turns[len(t.turns)-1]
	last.printed = append(last.printed, data...)
	t.printed += len(data)
	return len(data) > 0
}

// wantsLine reports whether a program that has been silent for so long is waiting for a line.
func (t *typist) wantsLine(silence time.Duration) bool {
	if t.terminal.HasUnread() {
		return false
	}

	hasPrompted := len(t.turns[len(t.turns)-1].printed) > 0
	switch t.running.Activity() {
	case process.Reading:
		return true
	case process.Busy:
		return hasPrompted && silence > longPatience
	case process.Paused:
		return silence > longPatience || (hasPrompted && silence > pausePatience)
	default:
		return silence > pausePatience || (hasPrompted && silence > promptPatience)
	}
}

// excuse takes the time before a typed line, up to a limit, off the program's time. The program may
// have been waiting all along, or pausing for effect, and a long script must not add those pauses
// up to a timeout. The time after the last line does count, so that every run ends.
func (t *typist) excuse(sinceLastLine time.Duration) {
	if t.ends == 0 {
		t.waited.Add(int64(min(sinceLastLine, longPatience)))
	}
}

// typeNext types the next line. After the last one, it ends the input.
func (t *typist) typeNext() error {
	if len(t.lines) == 0 {
		t.ends++
		return t.terminal.EndInput()
	}

	line := t.lines[0]
	t.lines = t.lines[1:]
	t.turns = append(t.turns, turn{line: line, echoed: t.terminal.Echoes()})
	return t.terminal.Type(line)
}

// transcript returns the Output and the Typed of an [Outcome]. It passes all that was printed through tidy.
func (t *typist) transcript(tidy func(string) string) (output string, typed []int) {
	var b strings.Builder
	for i, turn := range t.turns {
		if i > 0 {
			typed = append(typed, b.Len())
			b.WriteString("\n")
		}

		text := disk.PlainLines(string(turn.printed))
		if turn.echoed {
			text = strings.TrimPrefix(text, turn.line+"\n")
		}
		b.WriteString(tidy(text))
	}
	return b.String(), typed
}
