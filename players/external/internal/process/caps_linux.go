package process

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"time"
)

const capsInterval = 50 * time.Millisecond

// mostProcesses leaves room for two pools with a worker for each core.
func mostProcesses() int { return 64 + 2*runtime.NumCPU() }

var sharedMemory = regexp.MustCompile(`RssShmem:\s*(\d+) kB`)

// Excess says how a confined program has passed its caps, or is empty if it has not.
func (p *Process) Excess() string {
	if !p.spec.Confined {
		return ""
	}
	p.usage.mu.Lock()
	defer p.usage.mu.Unlock()
	if p.usage.excess == "" && p.Running() {
		p.usage.excess = p.measureExcess()
	}
	return p.usage.excess
}

func (p *Process) measureExcess() string {
	processes := p.processes()
	if len(processes) > mostProcesses() {
		return fmt.Sprintf("it started more than %d processes", mostProcesses())
	}
	for _, dir := range processes {
		status, _ := os.ReadFile(filepath.Join(dir, "status")) // it may have ended
		m := sharedMemory.FindSubmatch(status)
		if m == nil || p.spec.Memory == 0 {
			continue
		}
		kilobytes, _ := strconv.ParseInt(string(m[1]), 10, 64)
		if kilobytes<<10 > p.spec.Memory {
			return "out of memory: it has too much shared memory"
		}
	}
	return ""
}

// enforceCaps ends a program that passes them. The kernel's own limit on
// processes does not bind root, and its limit on data leaves out shared memory.
func (p *Process) enforceCaps() {
	for p.Exited(capsInterval) == nil {
		if p.Excess() != "" {
			_ = p.cmd.Process.Kill() // and the sandbox ends with it
		}
	}
}
