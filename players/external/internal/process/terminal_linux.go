package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

const (
	maxLineBytes = 4095   // a terminal drops the rest of a longer line
	endOfInput   = "\x04" // Ctrl-D
)

// A Terminal is where a program reads what is typed, and prints. On Linux it is
// a pseudo-terminal, so the program buffers and prompts as it does for a person.
type Terminal struct {
	ours, theirs *os.File
}

// OpenTerminal returns a Terminal that does not echo what is typed. The caller must close it.
func OpenTerminal() (*Terminal, error) {
	ours, theirs, err := pty.Open()
	if err != nil {
		return nil, fmt.Errorf("opening a terminal: %w", err)
	}

	t := &Terminal{ours: ours, theirs: theirs}
	if err := t.configure(); err != nil {
		t.Close()
		return nil, fmt.Errorf("setting up a terminal: %w", err)
	}
	return t, nil
}

func (t *Terminal) configure() error {
	modes, err := t.modes()
	if err != nil {
		return err
	}
	modes.Lflag &^= unix.ECHO
	modes.Oflag &^= unix.OPOST // which would put a carriage return before each line feed

	return errors.Join(
		unix.IoctlSetTermios(int(t.theirs.Fd()), unix.TCSETS, modes),
		pty.Setsize(t.theirs, &pty.Winsize{Rows: 24, Cols: 80}),
	)
}

func (t *Terminal) modes() (*unix.Termios, error) {
	return unix.IoctlGetTermios(int(t.theirs.Fd()), unix.TCGETS)
}

func (t *Terminal) attach(cmd *exec.Cmd, confined bool) {
	if confined {
		cmd.ExtraFiles = []*os.File{nil, nil, t.theirs} // these are descriptors 3, 4 and 5
		return
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = t.theirs, t.theirs, t.theirs
}

// isAt reports whether path leads to the program's side of the terminal.
func (t *Terminal) isAt(path string) bool {
	own, err := t.theirs.Stat()
	if err != nil {
		return false
	}
	other, err := os.Stat(path)
	return err == nil && os.SameFile(own, other)
}

// Printed returns more of what the program has printed, or nothing if it prints nothing within wait.
func (t *Terminal) Printed(wait time.Duration) []byte {
	if !isReadable(t.ours, wait) {
		return nil
	}
	buf := make([]byte, 4096)
	n, _ := t.ours.Read(buf) // we keep the other side open, so there is no end to report
	return buf[:n]
}

// Type types a line and presses Enter.
func (t *Terminal) Type(line string) error {
	if len(line) > maxLineBytes {
		return fmt.Errorf("a line of the input has %d bytes, and a terminal takes at most %d", len(line), maxLineBytes)
	}
	_, err := t.ours.WriteString(line + "\n")
	return err
}

// EndInput tells the program, once, that there is no more input.
func (t *Terminal) EndInput() error {
	_, err := t.ours.WriteString(endOfInput)
	return err
}

// HasUnread reports whether the program has yet to read something that was typed.
func (t *Terminal) HasUnread() bool { return isReadable(t.theirs, 0) }

// Echoes reports whether a typed line will also appear in the program's output. That happens if the
// program has turned the echo on, or if it edits the line itself, as Node's readline does.
func (t *Terminal) Echoes() bool {
	modes, err := t.modes()
	if err != nil {
		return false
	}
	return modes.Lflag&unix.ECHO != 0 || modes.Lflag&unix.ICANON == 0
}

// Close closes both sides of the terminal.
func (t *Terminal) Close() { closeAll(t.ours, t.theirs) }

func isReadable(f *os.File, wait time.Duration) bool {
	request := []unix.PollFd{{Fd: int32(f.Fd()), Events: unix.POLLIN}}
	for {
		_, err := unix.Poll(request, int(wait.Milliseconds()))
		if !errors.Is(err, unix.EINTR) {
			return request[0].Revents&unix.POLLIN != 0
		}
	}
}
