package process

import (
	"errors"
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

// resume lets a suspended process run. Package os/exec keeps no handle to the process's thread, so
// we have to search all threads for it.
func resume(pid int) error {
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return fmt.Errorf("listing threads: %w", err)
	}
	defer windows.CloseHandle(threads) //nolint:errcheck // it was only read

	thread := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	found := false
	err = windows.Thread32First(threads, &thread)
	for err == nil {
		// A virus scanner may have added a thread, so the first need not be the program's own.
		if int(thread.OwnerProcessID) == pid && resumeThread(thread.ThreadID) {
			found = true
		}
		err = windows.Thread32Next(threads, &thread)
	}

	if !found {
		return errors.New("the program was started, but Windows did not let it run")
	}
	return nil
}

// resumeThread reports whether the thread was suspended, and now runs.
func resumeThread(id uint32) bool {
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, id)
	if err != nil {
		return false
	}
	suspensions, err := windows.ResumeThread(thread)
	_ = windows.CloseHandle(thread)
	return err == nil && suspensions > 0
}
