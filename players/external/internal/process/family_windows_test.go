package process

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAProgramDoesNothingUntilItIsResumed(t *testing.T) {
	cmd := command(Spec{Argv: Shell("mkdir ran")})
	cmd.Dir = t.TempDir()
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	time.Sleep(2 * time.Second)
	require.NoDirExists(t, filepath.Join(cmd.Dir, "ran"))

	require.NoError(t, resume(cmd.Process.Pid))
	require.NoError(t, cmd.Wait())
	assert.DirExists(t, filepath.Join(cmd.Dir, "ran"))
}

func TestAStartedProgramRuns(t *testing.T) {
	p, err := Start(Spec{Argv: Shell("echo hello"), Env: os.Environ(), Stderr: io.Discard})
	require.NoError(t, err)
	defer p.Kill()
	require.NotNil(t, p.Exited(time.Minute))
	out, _ := io.ReadAll(p)
	assert.Equal(t, "hello\r\n", string(out))
}
