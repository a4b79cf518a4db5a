//go:build !linux

package process

import (
	"os"
	"os/exec"
	"time"
)

// A Terminal is where a program reads what is typed, and prints. Here it is a pair of pipes.
type Terminal struct {
	keyboard, screen *os.File // our ends
	input, output    *os.File // the program's ends

	printed chan []byte
	closed  chan struct{}
}

// OpenTerminal returns a Terminal that does not echo what is typed. The caller must close it.
func OpenTerminal() (*Terminal, error) {
	t := &Terminal{printed: make(chan []byte, 16), closed: make(chan struct{})}
	var err error
	if t.input, t.keyboard, err = os.Pipe(); err != nil {
		return nil, err
	}
	if t.screen, t.output, err = os.Pipe(); err != nil {
		t.Close()
		return nil, err
	}

	go t.readScreen()
	return t, nil
}

// readScreen runs in the background, since a read from a pipe has no deadline on Windows.
func (t *Terminal) readScreen() {
	for {
		buf := make([]byte, 4096)
		n, err := t.screen.Read(buf)
		if err != nil {
			return
		}

		select {
		case t.printed <- buf[:n]:
		case <-t.closed:
			return
		}
	}
}

func (t *Terminal) attach(cmd *exec.Cmd, _ bool) {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = t.input, t.output, t.output
}

// Printed returns more of what the program has printed, or nothing if it prints nothing within wait.
func (t *Terminal) Printed(wait time.Duration) []byte {
	const readerTime = 20 * time.Millisecond // for readScreen to pass on what is in the pipe
	select {
	case data := <-t.printed:
		return data
	case <-time.After(max(wait, readerTime)):
		return nil
	}
}

// Type types a line and presses Enter.
func (t *Terminal) Type(line string) error {
	// We write in the background, so that a program which does not read cannot block us. Close ends
	// the write.
	written := make(chan error, 1)
	go func() {
		_, err := t.keyboard.WriteString(line + "\n")
		written <- err
	}()

	select {
	case err := <-written:
		return err
	case <-time.After(time.Second):
		return nil
	}
}

// EndInput tells the program that there is no more input.
func (t *Terminal) EndInput() error {
	closeAll(t.keyboard)
	return nil
}

// HasUnread always returns false, because this system cannot tell.
func (*Terminal) HasUnread() bool { return false }

// Echoes is always false for a pipe.
func (*Terminal) Echoes() bool { return false }

// Close closes both pipes.
func (t *Terminal) Close() {
	close(t.closed)
	closeAll(t.input, t.output, t.keyboard, t.screen)
}
