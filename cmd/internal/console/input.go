package console

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
)

// ErrInterrupted is Ctrl-C at the prompt, where the terminal sends no signal for it.
var ErrInterrupted = errors.New("interrupted")

const ctrlC = 3

// input makes a wait for the keyboard end with the context. It reads as little
// as it is asked to, so nothing typed ahead is lost.
type input struct {
	ctx     context.Context
	from    io.Reader
	echo    io.Writer
	typed   bool
	failure error // why the input ended, unless it simply ran out
}

func (in *input) Read(p []byte) (int, error) {
	n, err := in.await(p)
	if in.typed && bytes.IndexByte(p[:n], ctrlC) >= 0 {
		n, err = 0, ErrInterrupted
	}
	if err != nil && !errors.Is(err, io.EOF) {
		in.failure = err
	}
	if !in.typed && n > 0 && p[n-1] == '\n' {
		fmt.Fprintln(in.echo) // end the prompt's line, as a terminal does on Enter
	}
	return n, err
}

func (in *input) await(p []byte) (int, error) {
	if err := in.ctx.Err(); err != nil {
		return 0, err
	}
	var n int
	var err error
	buf, done := make([]byte, len(p)), make(chan struct{})
	go func() {
		defer close(done)
		n, err = in.from.Read(buf)
	}()
	select {
	case <-in.ctx.Done():
		return 0, in.ctx.Err()
	case <-done:
		return copy(p, buf[:n]), err
	}
}
