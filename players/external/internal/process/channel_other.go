//go:build !linux

package process

import (
	"os"
	"time"
)

func newPipe() (r, w *os.File, err error) { return os.Pipe() }

type input struct{ pipe *os.File }

func newInput(pipe *os.File) *input { return &input{pipe} }

func (in *input) write(data []byte) (int, error) { return in.pipe.Write(data) }

func (in *input) interrupt() { _ = in.pipe.SetDeadline(time.Now()) }

type output struct{ pipe *os.File }

func (o *output) read(buf []byte) (int, error) { return o.pipe.Read(buf) }

// interrupt ends every read. Pipes have no deadlines on Windows, but there the read ends anyway,
// because every process that could hold the pipe is killed with the program.
func (o *output) interrupt() { _ = o.pipe.SetDeadline(time.Now()) }

// hasUnread always returns false, because this system cannot tell.
func hasUnread(*os.File) bool { return false }
