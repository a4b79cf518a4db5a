package console

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// ErrInterrupted is Ctrl-C at the prompt, where the terminal sends no signal for it.
var ErrInterrupted = errors.New("interrupted")

const ctrlC = 3

// An editor reads lines from a terminal, with the arrow keys and a history.
type editor struct {
	keyboard *os.File
	out      io.Writer
	terminal *term.Terminal
}

func newEditor(keyboard *os.File, keys io.Reader, out io.Writer) *editor {
	screen := struct {
		io.Reader
		io.Writer
	}{interruptible{keys}, out}
	return &editor{keyboard: keyboard, out: out, terminal: term.NewTerminal(screen, "")}
}

// Ask shows a prompt and returns the line. The terminal is raw only meanwhile.
func (e *editor) Ask(prompt string) (string, error) {
	fd := int(e.keyboard.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	width, height, err := term.GetSize(fd)
	if err == nil && width > 0 {
		_ = e.terminal.SetSize(width, height) // without it, only long lines wrap badly
	}
	e.terminal.SetPrompt(prompt)
	line, err := e.terminal.ReadLine()
	if err != nil {
		_, _ = io.WriteString(e.out, "\r\n")
	}
	return strings.TrimSpace(line), errors.Join(err, term.Restore(fd, before))
}

// interruptible tells Ctrl-C from Ctrl-D, which term.Terminal reports alike.
type interruptible struct{ keys io.Reader }

func (i interruptible) Read(p []byte) (int, error) {
	n, err := i.keys.Read(p)
	if bytes.IndexByte(p[:n], ctrlC) >= 0 {
		return 0, ErrInterrupted
	}
	return n, err
}
