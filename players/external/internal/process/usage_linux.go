package process

import (
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

const (
	// confinedProgram is the program's place among a sandbox's processes:
	// it comes after bubblewrap and bubblewrap's first child.
	confinedProgram = 2
	// listLifetime is how long a list of descendants is used, since making one reads all of /proc.
	listLifetime = 250 * time.Millisecond
)

// usage is what has been found out about a running program in /proc.
type usage struct {
	mu sync.Mutex

	sandboxProc string   // the sandbox's own /proc, once it is found
	members     []member // without a sandbox: the program and its descendants
	listedAt    time.Time

	exceeded string        // the first limit that the program exceeded
	wait     *wait         // the measurement of the current request
	delay    time.Duration // the sum over all earlier waits
}

// A member is the program or one of its descendants. It may end at any
// moment, so an error in reading about it only means that it is gone.
type member struct {
	procfs.Proc
	fs    procfs.FS
	mount string // where fs is mounted
}

// threads returns the member's threads.
func (m member) threads() procfs.Procs {
	threads, _ := m.fs.AllThreads(m.PID)
	return threads
}

// path returns the path of a file in the member's folder of /proc.
func (m member) path(names ...string) string {
	return filepath.Join(m.mount, strconv.Itoa(m.PID), filepath.Join(names...))
}

// members returns the program and all that it has started. The caller holds usage.mu.
func (p *Process) members() []member {
	u := &p.usage
	if u.sandboxProc != "" {
		return allIn(u.sandboxProc)
	}

	if p.spec.Confined || time.Since(u.listedAt) > listLifetime {
		u.members = descendants(p.cmd.Process.Pid)
		u.listedAt = time.Now()
	}

	if p.spec.Confined && len(u.members) > confinedProgram {
		u.sandboxProc = u.members[confinedProgram].path("root", "proc")
	}
	return u.members
}

func (p *Process) signalConfined(signal os.Signal) error {
	members := descendants(p.cmd.Process.Pid)
	if len(members) <= confinedProgram {
		return os.ErrProcessDone
	}
	return syscall.Kill(members[confinedProgram].PID, signal.(syscall.Signal))
}

// allIn returns the processes in the proc file system at mount, which is gone once its sandbox has ended.
func allIn(mount string) []member {
	fs, err := procfs.NewFS(mount)
	if err != nil {
		return nil
	}

	procs, _ := fs.AllProcs()
	members := make([]member, len(procs))
	for i, proc := range procs {
		members[i] = member{Proc: proc, fs: fs, mount: mount}
	}
	return members
}

// descendants returns a process, then its children, then theirs, and so on.
func descendants(pid int) []member {
	var found []member
	children := map[int][]member{}
	for _, m := range allIn(procfs.DefaultMountPoint) {
		if m.PID == pid {
			found = append(found, m)
		} else if stat, err := m.Stat(); err == nil {
			children[stat.PPID] = append(children[stat.PPID], m)
		}
	}

	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].PID]...)
	}
	return found
}
