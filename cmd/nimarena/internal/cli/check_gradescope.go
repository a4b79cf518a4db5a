package cli

import (
	"cmp"
	"time"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
	"github.com/nimarena/nimarena/internal/disk"
)

// Gradescope stops a run after 10 minutes, and gives it 768 MB.
const (
	gradescopeCheckTime = 8 * time.Minute
	gradescopeRunTime   = 9*time.Minute + 30*time.Second
	gradescopeMemory    = 384 << 20
)

// beginGradescope fits the limits to Gradescope's, and leaves results in case the run is killed.
func (f *checkFlags) beginGradescope() error {
	if err := disk.CheckOutput(f.Gradescope, gradebook.GradescopeOpening); err != nil {
		return err
	}
	f.TimeLimit = min(cmp.Or(f.TimeLimit, gradescopeCheckTime), gradescopeCheckTime)
	if f.Explicit().Memory == 0 {
		f.Lineup.Options.Memory = gradescopeMemory
	}
	// Gradescope runs us as root, in a container that allows no sandbox.
	f.Lineup.Options.Unprivileged = !f.NoSandbox

	const stopped = "The check was stopped before it had any result."
	return command.Failed(gradebook.WriteGradescopeError(f.Gradescope, stopped))
}
