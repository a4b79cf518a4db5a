package play

import (
	"bytes"
	"errors"
	"io"
	"os"

	"golang.org/x/term"
)

// An editor reads lines from a terminal, with the arrow keys and a history.
// Text written to it with no line break at its end is the next line's prompt.
type editor struct {
	keyboard *os.File
	out      io.Writer
	terminal *term.Terminal
	line     bytes.Buffer // the unread part of the latest line
}

func newEditor(keyboard *os.File, keys io.Reader, out io.Writer) *editor {
	screen := struct {
		io.Reader
		io.Writer
	}{keys, out}
	return &editor{keyboard: keyboard, out: out, terminal: term.NewTerminal(screen, "")}
}

func (e *editor) Write(p []byte) (int, error) {
	if bytes.HasSuffix(p, []byte("\n")) {
		return e.out.Write(p)
	}
	e.terminal.SetPrompt(string(p))
	return len(p), nil
}

func (e *editor) Read(p []byte) (int, error) {
	if e.line.Len() == 0 {
		line, err := e.edit()
		if err != nil {
			return 0, err
		}
		e.line.WriteString(line + "\n")
	}
	return e.line.Read(p)
}

// edit returns the next line. The terminal is in raw mode only during the call.
func (e *editor) edit() (string, error) {
	fd := int(e.keyboard.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	width, height, err := term.GetSize(fd)
	if err == nil && width > 0 {
		_ = e.terminal.SetSize(width, height) // If this fails, long lines merely wrap badly.
	}
	line, err := e.terminal.ReadLine()
	return line, errors.Join(err, term.Restore(fd, before))
}
