package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestRewritingMyPlayer walks the README's path: it puts another Move in
// players/myplayer.go, and runs the preset.
func TestRewritingMyPlayer(t *testing.T) {
	move := regexp.MustCompile(`(?ms)^func \(p \*MyPlayer\) Move.*?^}$`)
	for body, want := range map[string]string{
		move.FindString(read(t, "README.md")):                                  "Every move was legal",
		"func (p *MyPlayer) Move(state []int) []int { return state }":          "it won 0 of 1,000 games",
		"func (p *MyPlayer) Move(state []int) []int { return make([]int, 5) }": "5 piles changed",
	} {
		original, err := filepath.Abs(filepath.Join(root, "players", "myplayer.go"))
		require.NoError(t, err)
		dir := t.TempDir()
		edited, overlay := filepath.Join(dir, "myplayer.go"), filepath.Join(dir, "overlay.json")
		source := move.ReplaceAllLiteralString(read(t, "players/myplayer.go"), body)
		require.NoError(t, os.WriteFile(edited, []byte(source), 0o600))
		data, err := json.Marshal(map[string]any{"Replace": map[string]string{original: edited}})
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(overlay, data, 0o600))

		out, err := exec.Command("go", "run", "-overlay", overlay, root+"/cmd/myplayer-vs-random", "--seed", "1").CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.Contains(t, string(out), want)
		assert.NotContains(t, string(out), "won 1,000 of")
	}
}

// TestCopyingThePreset follows the advice at the top of the preset's main.go.
func TestCopyingThePreset(t *testing.T) {
	dir := t.TempDir()
	edited, overlay := filepath.Join(dir, "main.go"), filepath.Join(dir, "overlay.json")
	source := strings.Replace(read(t, "cmd/myplayer-vs-random/main.go"), "players.NewRandom(0)", "players.NewGenius()", 1)
	require.NoError(t, os.WriteFile(edited, []byte(source), 0o600))

	copied, err := filepath.Abs(filepath.Join(root, "cmd", "myplayer-vs-genius", "main.go"))
	require.NoError(t, err)
	data, err := json.Marshal(map[string]any{"Replace": map[string]string{copied: edited}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(overlay, data, 0o600))

	out, err := exec.Command("go", "run", "-overlay", overlay, root+"/cmd/myplayer-vs-genius").CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Contains(t, string(out), "whichever of MyPlayer and Genius moves first wins")
	assert.Contains(t, string(out), "MyPlayer does not beat Genius more than half the time")
}
