package sandbox

import (
	"fmt"
	"os"
)

// A confined program has a made-up user and host, since ordinary code may ask for them.
const (
	userName = "student"
	hostName = "sandbox"
)

// Env returns the clean environment of a confined program.
func Env() []string {
	env := []string{
		"PATH=" + os.Getenv("PATH") + ":/usr/bin:/bin", "HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8",
		"USER=" + userName, "LOGNAME=" + userName, "SHELL=/bin/sh", "TERM=dumb",
	}
	if zone, ok := os.LookupEnv("TZ"); ok {
		env = append(env, "TZ="+zone)
	}
	return env
}

// MadeUpEtc returns the files of /etc that give a confined program its user and its host, by name.
func MadeUpEtc() map[string][]byte {
	return map[string][]byte{
		"passwd":        fmt.Appendf(nil, "%s:x:%d:%d:Student:/tmp:/bin/sh\n", userName, os.Getuid(), os.Getgid()),
		"group":         fmt.Appendf(nil, "%s:x:%d:\n", userName, os.Getgid()),
		"hostname":      []byte(hostName + "\n"),
		"hosts":         []byte("127.0.0.1 localhost " + hostName + "\n::1 localhost\n"),
		"nsswitch.conf": []byte("passwd: files\ngroup: files\nhosts: files\n"),
	}
}
