package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

// Find returns a sandbox that works, or an error that says why there is none. The folder etc must
// contain the files of [MadeUpEtc].
func Find(ctx context.Context, etc string) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("it needs bubblewrap, which runs only on Linux")
	}

	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("bubblewrap (bwrap) is not on PATH: install the bubblewrap package")
	}

	s := &Sandbox{bwrap: bwrap, etc: etc, system: systemPaths(), limits: limitThreads(), hasSize: true}
	err = s.try(ctx)
	if err != nil && strings.Contains(err.Error(), "--size") { // bubblewrap is older than 0.7, or is setuid
		s.hasSize = false
		s.limits += limitFileSize()
		err = s.try(ctx)
	}

	if errors.Is(err, process.ErrShortage) {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("bubblewrap does not work here: %w%s", err, remedy(err.Error(), bwrap))
	}
	return s, nil
}

// try runs a trivial command in the sandbox.
func (s *Sandbox) try(ctx context.Context) error {
	argv := s.Wrap(View{Dir: "/"}, []string{"/bin/sh", "-c", "echo confined"})
	// A wrapped command writes to descriptor 4 as it starts, so that descriptor must be open.
	argv = append([]string{"/bin/sh", "-c", `exec "$@" 4>/dev/null`, "sh"}, argv...)
	out, err := process.Retry(func() ([]byte, error) {
		return exec.CommandContext(ctx, argv[0], argv[1:]...).CombinedOutput()
	})
	if err == nil && strings.HasSuffix(string(out), "confined\n") {
		return nil
	}
	if errors.Is(err, process.ErrShortage) {
		return err
	}
	return errors.New(cmp.Or(strings.TrimSpace(string(out)), fmt.Sprint(err)))
}

// limitThreads returns the shell commands that stop a fork bomb at once. It returns none before
// Linux 5.14, where the limit would also count the user's threads outside the sandbox.
func limitThreads() string {
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease") // without it, there is no limit
	var major, minor int
	_, _ = fmt.Sscanf(string(release), "%d.%d", &major, &minor)
	if major*100+minor < 514 {
		return ""
	}
	// Bash has one letter for this limit, and dash another.
	return fmt.Sprintf("{ ulimit -u %d || ulimit -p %[1]d; } 2>/dev/null; ", 1024+16*runtime.NumCPU())
}

// limitFileSize returns the shell command that limits the size of each file. It is for a bubblewrap
// that cannot limit a folder.
func limitFileSize() string {
	const blockSize = 512
	return fmt.Sprintf("ulimit -f %d 2>/dev/null; ", scratchSize/blockSize)
}

var (
	appArmorRefusal = regexp.MustCompile(`Failed RTM_NEW(ADDR|LINK)|setting up uid map: Permission denied`)
	// containerRefusal matches each step of setting up a sandbox that a container may forbid.
	containerRefusal = regexp.MustCompile(`(?i)creat\w+ (a )?new namespace|Can't mount proc|` +
		`Failed to make / slave|pivot_root`)
)

const appArmorRemedy = `
The usual cause is AppArmor, which restricts user namespaces on Ubuntu 24.04 and later. To allow them for bubblewrap:
  echo 'abi <abi/4.0>, profile bwrap "%s" flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser -r /etc/apparmor.d/bwrap`

const containerRemedy = `
This system does not let you set up a sandbox. Most containers do not: run nimarena outside the container.
Elsewhere, ask the administrator about the settings user.max_user_namespaces and kernel.unprivileged_userns_clone.`

// remedy returns the lines to add to bubblewrap's complaint, if its cause is a known one.
func remedy(complaint, bwrap string) string {
	switch {
	case appArmorRefusal.MatchString(complaint):
		return fmt.Sprintf(appArmorRemedy, disk.Resolve(bwrap))
	case containerRefusal.MatchString(complaint):
		return containerRemedy
	}
	return ""
}
