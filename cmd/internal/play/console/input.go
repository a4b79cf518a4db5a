package console

import (
	"context"
	"fmt"
	"io"
)

// input makes a wait for the keyboard end with the context. It reads as little
// as it is asked to, so nothing typed ahead is lost.
type input struct {
	ctx   context.Context
	from  io.Reader
	echo  io.Writer
	typed bool
}

func (in *input) Read(p []byte) (int, error) {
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
	}
	if !in.typed && n > 0 && buf[n-1] == '\n' {
		fmt.Fprintln(in.echo) // end the prompt's line, as a terminal does on Enter
	}
	return copy(p, buf[:n]), err
}
