//go:build unix && !linux

package process

import "syscall"

// killStrays is empty: without /proc, a descendant that left the group cannot be found.
const killStrays = ""

func joinGroup(id int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pgid: id}
}
