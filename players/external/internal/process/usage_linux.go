package process

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// confinedProgram is the program's place among a sandbox's processes: after bubblewrap, and its first child.
const confinedProgram = 2

// usage is what has been found out about a running program in /proc.
type usage struct {
	mu sync.Mutex

	inner    string   // the sandbox's own /proc, once it is found
	members  []string // without a sandbox: the folders of the program and its descendants
	listedAt time.Time

	excess string
	wait   *wait
	delay  time.Duration // of the waits before it
}

// processes returns the folders in /proc of the program and all that it has started.
func (p *Process) processes() []string {
	u := &p.usage
	if u.inner != "" {
		return numbered(u.inner)
	}
	if p.spec.Confined || time.Since(u.listedAt) > 250*time.Millisecond {
		u.members = descendants(p.cmd.Process.Pid)
		u.listedAt = time.Now()
	}
	if p.spec.Confined && len(u.members) > confinedProgram {
		u.inner = filepath.Join(u.members[confinedProgram], "root", "proc")
	}
	return u.members
}

func (p *Process) signalConfined(signal os.Signal) error {
	members := descendants(p.cmd.Process.Pid)
	if len(members) <= confinedProgram {
		return os.ErrProcessDone
	}
	pid, _ := strconv.Atoi(filepath.Base(members[confinedProgram])) // it is a number
	return syscall.Kill(pid, signal.(syscall.Signal))
}

// numbered returns the entries of a folder that are processes or threads.
func numbered(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // its process may have ended
	for _, entry := range entries {
		if entry.Name()[0] >= '0' && entry.Name()[0] <= '9' {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// descendants returns a process's folder, and then those of its children, and of theirs.
func descendants(pid int) []string {
	children := map[string][]string{}
	for _, dir := range numbered("/proc") {
		_, parent := stateAndParent(dir)
		children["/proc/"+parent] = append(children["/proc/"+parent], dir)
	}
	found := []string{"/proc/" + strconv.Itoa(pid)}
	for i := 0; i < len(found); i++ {
		found = slices.Concat(found, children[found[i]])
		delete(children, found[i])
	}
	return found
}

func stateAndParent(dir string) (state, parent string) {
	data, _ := os.ReadFile(filepath.Join(dir, "stat"))              // it may have ended
	fields := bytes.Fields(data[bytes.LastIndexByte(data, ')')+1:]) // after its name
	if len(fields) < 2 {
		return "", ""
	}
	return string(fields[0]), string(fields[1])
}
