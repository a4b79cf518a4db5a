package examine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/players/external"
)

const python = `def move(state):
    """Plays perfectly."""
    total = 0
    for size in state:
        total ^= size
    large = [i for i, size in enumerate(state) if size > 1]
    if len(large) == 1:
        state[large[0]] = (total ^ state[large[0]]) ^ 1
        return state
    for i, size in enumerate(state):
        if size ^ total < size:
            state[i] = size ^ total
            return state
    state[state.index(max(state))] -= 1
    return state
`

func TestShapes(t *testing.T) {
	const apparatus = "../handout/template/java/"
	read := func(name string) string {
		data, err := os.ReadFile(apparatus + name)
		require.NoError(t, err)
		return string(data)
	}
	c := NewComparer([]string{apparatus + "starter"})
	shape := func(name, source string) string {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600))
		return c.Shape(dir, course.Program{Bot: name, Files: []string{name}})
	}

	disguised := strings.NewReplacer("state", "piles", "total", "sum", "    ", "\t", "\n", "  # mine\r\n\r\n", " = ", "=",
		`"""Plays perfectly."""`, "").Replace(python)
	assert.NotEmpty(t, shape("a.py", python))
	assert.Equal(t, shape("a.py", python), shape("b.py", disguised))
	assert.NotEqual(t, shape("a.py", python), shape("a.py", strings.Replace(python, "max(state))] -= 1", "max(state))] = 0", 1)))

	genius := read("private/GeniusPlayer.java")
	disguised = strings.NewReplacer("Genius", "My", "pile", "p", " {\n", "\n{ // mine\n", " (", "(", "/**", "/*").Replace(genius)
	assert.Equal(t, []string{"private/GeniusPlayer.java"},
		PrivateShapes(apparatus+"private", []string{apparatus + "starter"})[shape("MyPlayer.java", "package hw.nim;\n"+disguised)])

	_, starter, err := external.Starter("python", "bot")
	require.NoError(t, err)
	assert.Empty(t, shape("a.py", strings.Replace(string(starter), "-= self.least", "= 0", 1)), "too like the starter")
	assert.Empty(t, shape("MyPlayer.java", strings.ReplaceAll(read("starter/RandomPlayer.java"), "Random", "My")), "given")
	assert.Empty(t, shape("MyPlayer.java", read("MyPlayer.java")), "the stub")
	assert.Empty(t, shape("a.py", "def move(s):\n s[s.index(max(s))] -= 1\n return s"), "too short")
}
