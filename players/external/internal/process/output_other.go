//go:build !linux

package process

import (
	"os"
	"time"
)

type output struct{ pipe *os.File }

func newOutput(pipe *os.File) *output { return &output{pipe} }

func (o *output) read(buf []byte) (int, error) { return o.pipe.Read(buf) }

// interrupt ends every read. Windows has no deadlines, but there no child outlives its job.
func (o *output) interrupt() { _ = o.pipe.SetDeadline(time.Now()) }
