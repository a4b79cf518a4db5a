package process

import (
	"errors"
	"os/exec"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Channel says where a Private program finds its input and output.
const Channel = "stdio"

// Shell returns the arguments that run a command line.
func Shell(line string) []string {
	return []string{"cmd.exe", strings.ReplaceAll(line, "./", `.\`)}
}

func command(spec Spec) *exec.Cmd {
	cmd := exec.Command(spec.Argv[0], spec.Argv[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP} // so Ctrl-C is ours alone
	if spec.Argv[0] == "cmd.exe" {
		cmd.SysProcAttr.CmdLine = `cmd.exe /d /s /c "` + spec.Argv[1] + `"` // it has rules of its own for quotes
	}
	return cmd
}

// A family is a job object, whose processes end when its handle closes, as it does when we die.
type family struct{ job windows.Handle }

func startFamily(cmd *exec.Cmd, spec Spec) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if spec.Memory > 0 {
		limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY
		limits.ProcessMemoryLimit = uintptr(spec.Memory)
	}
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		f.end()
		return nil, err
	}
	var assigned error
	err = cmd.Process.WithHandle(func(h uintptr) {
		assigned = windows.AssignProcessToJobObject(job, windows.Handle(h))
	})
	err = errors.Join(err, assigned)
	if err != nil {
		f.end()
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	return f, nil
}

func (f *family) end() { _ = windows.CloseHandle(f.job) }
