package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExamplesRun(t *testing.T) {
	for example, want := range map[string]string{
		"importing": `to \[1 4 5\]`,
		"ownplayer": `Trimmer +517 `,
		"human":     `(?s)Row 3: \| \| \| \| \|.*The opponent takes 2 from row 2.*Ann loses`,
		"minimax":   `Pairs is stronger than Minimax:depth=3`,
		"qlearning": `(?s)\n +40 +[1-7]\d\.\d%.*\n +400 +9\d\.\d%`, // It starts weak, and ends strong.
		"evolve":    `(?s)accuracy [1-4]\d\.\d%.*accuracy 100\.0%`,
	} {
		cmd := exec.Command("go", "run", root+"/examples/"+example)
		cmd.Stdin = strings.NewReader("3 5\n2 2\n1 1\n")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.Regexp(t, want, string(out))
	}
}
