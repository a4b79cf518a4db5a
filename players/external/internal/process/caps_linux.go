package process

import (
	"fmt"
	"runtime"
	"time"
)

// capsInterval is how often a confined program is checked against its limits.
const capsInterval = 50 * time.Millisecond

// maxProcesses leaves room for two pools with a worker for each core.
func maxProcesses() int { return 64 + 2*runtime.NumCPU() }

// ExceededLimit says which limit a confined program has exceeded. It returns "" if there is none.
func (p *Process) ExceededLimit() string {
	if !p.spec.Confined {
		return ""
	}

	p.usage.mu.Lock()
	defer p.usage.mu.Unlock()
	if p.usage.exceeded == "" && p.Running() {
		p.usage.exceeded = p.checkLimits()
	}
	return p.usage.exceeded
}

func (p *Process) checkLimits() string {
	members := p.members()
	if len(members) > maxProcesses() {
		return fmt.Sprintf("it started more than %d processes", maxProcesses())
	}
	if p.spec.Memory == 0 {
		return ""
	}

	for _, m := range members {
		if status, err := m.NewStatus(); err == nil && int64(status.RssShmem) > p.spec.Memory {
			return "out of memory: it has too much shared memory"
		}
	}
	return ""
}

// enforceCaps kills the program once it has too many processes or too much shared memory. The
// kernel cannot do that for us: its limit on processes does not apply to root, and its limit on
// data leaves out shared memory.
func (p *Process) enforceCaps() {
	for p.Exited(capsInterval) == nil {
		if p.ExceededLimit() != "" {
			_ = p.cmd.Process.Kill() // and the sandbox ends with it
		}
	}
}
