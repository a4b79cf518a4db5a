package process

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Channel tells an adapter where to find the protocol. Here that is on the standard streams.
const Channel = "stdio"

// Shell returns the arguments that run a command line.
func Shell(line string) []string {
	return []string{"cmd.exe", strings.ReplaceAll(line, "./", `.\`)}
}

func command(spec Spec) *exec.Cmd {
	cmd := exec.Command(spec.Argv[0], spec.Argv[1:]...)
	// In a group of its own, the program does not receive our Ctrl-C. It starts suspended, so that
	// it cannot start a child before it is in its job.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	if spec.Argv[0] == "cmd.exe" {
		cmd.SysProcAttr.CmdLine = `cmd.exe /d /s /c "` + spec.Argv[1] + `"` // cmd.exe has its own rules for quotes
	}
	return cmd
}

// A family is a program and its descendants, in one job object. Windows kills them when the job's
// handle is closed, which also happens when we die.
type family struct{ job windows.Handle }

func startFamily(cmd *exec.Cmd, spec Spec) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}

	f := &family{job}
	err = f.limit(spec.Memory)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		f.end()
		return nil, err
	}

	err = f.add(cmd.Process)
	if err == nil {
		err = resume(cmd.Process.Pid)
	}
	if err != nil {
		_ = cmd.Process.Kill() // it has run nothing
		_ = cmd.Wait()
		f.end()
		return nil, err
	}
	return f, nil
}

func (f *family) limit(memory int64) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if memory > 0 {
		limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY
		limits.ProcessMemoryLimit = uintptr(memory)
	}
	_, err := windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}

func (f *family) add(p *os.Process) error {
	var assigned error
	err := p.WithHandle(func(h uintptr) {
		assigned = windows.AssignProcessToJobObject(f.job, windows.Handle(h))
	})
	return errors.Join(err, assigned)
}

// end kills the processes, and waits a little for them to exit. Windows cannot remove a folder
// while a process is in it.
func (f *family) end() {
	_ = windows.TerminateJobObject(f.job, 1) // if this fails, closing the job ends them
	deadline := time.Now().Add(time.Second)
	for f.hasProcesses() && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
	}
	_ = windows.CloseHandle(f.job)
}

// accounting is Windows's JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type accounting struct {
	_               [4]int64  // times
	_               [2]uint32 // page faults, and all processes so far
	activeProcesses uint32
	_               uint32 // processes that a limit has ended
}

func (f *family) hasProcesses() bool {
	var counts accounting
	err := windows.QueryInformationJobObject(f.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&counts)), uint32(unsafe.Sizeof(counts)), nil)
	return err == nil && counts.activeProcesses > 0
}
