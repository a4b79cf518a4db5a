package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/nimarena/nimarena/"

// TestThePresetsLinkOnlyWhatIsAllowed keeps grading, and all else that only nimarena needs, out of the presets.
func TestThePresetsLinkOnlyWhatIsAllowed(t *testing.T) {
	const (
		library = `nim|players|players/external(/internal/\w+)?|tournament(/internal/\w+)?` +
			`|internal/(disk|explain|prose)`
		forAll    = library + `|cmd/internal/(preset|command|coach)`
		forPeople = forAll + `|cmd/internal/(play|web|loopback)`
	)

	for preset, allowed := range map[string]string{
		"myplayer-vs-random": forAll,
		"human-vs-myplayer":  forPeople,
		"human-vs-genius":    forPeople,
		"human-vs-random":    forPeople,
		"human-vs-human":     forPeople,
	} {
		out, err := exec.Command("go", "list", "-deps", "../"+preset).Output()
		require.NoError(t, err)
		assert.Contains(t, string(out), module+"tournament\n")

		for path := range strings.FieldsSeq(string(out)) {
			if name, ours := strings.CutPrefix(path, module); ours && name != "cmd/"+preset {
				assert.Regexp(t, "^("+allowed+")$", name, "in %s", preset)
			}
		}
	}
}
