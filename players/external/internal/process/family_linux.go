package process

import "syscall"

// killStrays is the part of the keeper's script that kills descendants which have left the group.
// It recognises them by the family's random tag, $1, in their environment.
const killStrays = `for f in $(grep -lsF -e "$1" /proc/[0-9]*/environ); do f=${f#/proc/}; kill -KILL "${f%/*}"; done; `

func joinGroup(id int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pgid: id, Pdeathsig: syscall.SIGKILL}
}
