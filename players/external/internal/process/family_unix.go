//go:build unix

package process

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// Channel says where a Private program finds its input and output.
const Channel = "fds"

// command goes through the shell, which can set limits and move descriptors
// between fork and exec. The arguments pass by position, never as script.
func command(spec Spec) *exec.Cmd {
	script := "ulimit -c 0; "
	if spec.Memory > 0 {
		// This is RLIMIT_DATA: RLIMIT_AS stops Go, Node and Java from starting.
		// It fails only where a lower limit holds already, or the system has none.
		script += fmt.Sprintf("ulimit -d %d 2>/dev/null; ", spec.Memory>>10)
	}
	script += `exec "$@"`
	if spec.Private {
		script += " 3<&0 4>&1 </dev/null >&2"
	}
	return exec.Command("/bin/sh", append([]string{"-c", script, "sh"}, spec.Argv...)...)
}

// A family is a process group, led by a keeper that waits for its input to
// end. That happens when we close it or when we die, even by SIGKILL, and the
// keeper then kills the group.
type family struct {
	keeper *exec.Cmd
	input  io.Closer
	output *os.File
}

func startFamily(cmd *exec.Cmd, spec Spec) (*family, error) {
	tag := "NIMARENA_FAMILY=" + strconv.FormatUint(rand.Uint64(), 36)
	keeper := exec.Command("/bin/sh", "-c", `trap '' HUP INT TERM; read -r _; `+killStrays+`kill -KILL 0`, "sh", tag)
	keeper.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: credential(spec.User)}
	keeper.Dir = "/"
	output, keeperOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	keeper.Stdout = keeperOutput
	input, err := keeper.StdinPipe()
	if err == nil {
		err = keeper.Start()
	}
	closeAll(keeperOutput)
	if err != nil {
		closeAll(output)
		return nil, err
	}
	f := &family{keeper, input, output}
	cmd.Env = append(cmd.Env, tag)
	cmd.SysProcAttr = joinGroup(keeper.Process.Pid)
	cmd.SysProcAttr.Credential = credential(spec.User)
	if err := cmd.Start(); err != nil {
		f.end()
		return nil, err
	}
	return f, nil
}

func credential(user *User) *syscall.Credential {
	if user == nil {
		return nil
	}
	return &syscall.Credential{Uid: uint32(user.UID), Gid: uint32(user.GID)}
}

func (f *family) end() {
	_ = f.input.Close()
	// The keeper's output ends as it dies. We kill the group as well, in case
	// the program got at the keeper; until Wait, the id can name no other group.
	_ = f.output.SetReadDeadline(time.Now().Add(300 * time.Millisecond))
	_, _ = f.output.Read(make([]byte, 1))
	_ = syscall.Kill(-f.keeper.Process.Pid, syscall.SIGKILL)
	_ = f.keeper.Wait()
	closeAll(f.output)
}

// Shell returns the arguments that run a command line.
func Shell(line string) []string { return []string{"/bin/sh", "-c", line} }
