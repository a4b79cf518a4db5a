package play

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
)

// ErrInterrupted reports Ctrl-C at the prompt. The terminal is in raw mode there, so it sends no signal.
var ErrInterrupted = errors.New("interrupted")

const ctrlC = 3

// An input is a reader that stops waiting when its context ends. It reads
// no more than it is asked for, so nothing that was typed ahead is lost.
type input struct {
	ctx     context.Context
	from    io.Reader
	echo    io.Writer
	typed   bool  // whether the input comes from a keyboard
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
		fmt.Fprintln(in.echo) // End the prompt's line, as a terminal does on Enter.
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
