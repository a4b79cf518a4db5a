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

// Channel tells an adapter where to find the protocol. Here that is on descriptors 3 and 4.
const Channel = "fds"

// command returns a command that starts the program through the shell. Unlike Go, the shell can set
// limits and move descriptors between fork and exec. The program's arguments are passed as
// positional parameters, so the shell never interprets them.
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

// A family is a program and its descendants, in one process group. The group's leader is a shell
// that we call the keeper. The keeper waits for its input to end, and then kills the group. Its
// input ends when we close it, and also when we die, even by SIGKILL.
type family struct {
	keeper *exec.Cmd
	input  io.Closer
	output *os.File
}

// startFamily starts a keeper, and then cmd in the keeper's group.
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

// end kills every process of the family.
func (f *family) end() {
	_ = f.input.Close()

	// The keeper's output ends when it dies. We then kill the group ourselves, in case the program
	// has stopped the keeper. That is safe, because the group's ID cannot be reused before Wait.
	_ = f.output.SetReadDeadline(time.Now().Add(300 * time.Millisecond))
	_, _ = f.output.Read(make([]byte, 1))
	_ = syscall.Kill(-f.keeper.Process.Pid, syscall.SIGKILL)
	_ = f.keeper.Wait()
	closeAll(f.output)
}

// Shell returns the arguments that run a command line.
func Shell(line string) []string { return []string{"/bin/sh", "-c", line} }
