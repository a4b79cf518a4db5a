//go:build !linux

package process

import (
	"errors"
	"os"
	"time"
)

// usage is empty, since only Linux tells how long a process waited for a processor.
type usage struct{}

// Delay is always 0 here.
func (p *Process) Delay() time.Duration { return p.usage.delay() }

func (usage) delay() time.Duration { return 0 }

// ExceededLimit is always empty here, where there is no sandbox.
func (*Process) ExceededLimit() string { return "" }

// Activity is always [Unknown] here.
func (*Process) Activity() Activity { return Unknown }

func (*Process) enforceCaps() {}

func (*Process) signalConfined(os.Signal) error { return errors.ErrUnsupported }
