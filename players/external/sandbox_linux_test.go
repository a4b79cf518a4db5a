package external_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// TestSandbox uses only files and a listener of its own. The same bot reaches
// them all when it is not confined, which shows that each attempt can succeed.
func TestSandbox(t *testing.T) {
	testkit.NeedProgram(t, "bwrap")
	python := testkit.NeedProgram(t, "python3")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	elsewhere := save(t, "notes.txt", "private")
	course := filepath.Dir(save(t, "notes.txt", "public", "class/other.py", "x = 1"))
	t.Setenv("NIMARENA_TEST_SECRET", "1")

	path := save(t, "bot.py", fmt.Sprintf(`
import os, socket
def works(attempt):
    try: return int(bool(attempt()))
    except Exception: return 0
def rival():
    import rival
    return True
def move(s):
    return [works(a) for a in (
        lambda: socket.create_connection(("127.0.0.1", %d), 5),
        lambda: open(%q).read(),
        lambda: open("notes.txt").read(),
        lambda: open(%q).read(),
        rival,
        lambda: open(__file__, "a"),
        lambda: open("new.txt", "w"),
        lambda: os.environ["NIMARENA_TEST_SECRET"],
        lambda: open(%q).read(),
        lambda: __import__("tempfile").TemporaryFile().write(b"x"),
    )]`, listener.Addr().(*net.TCPAddr).Port, elsewhere, course+"/class/other.py", course+"/notes.txt"), "rival.py", "x = 1", "notes.txt", "private")
	source := external.Source{Path: path, Others: []string{filepath.Join(path, "../rival.py"), course + "/class"}}

	for _, sandbox := range []bool{true, false} {
		want := []int{1, 1, 1, 1, 1, 1, 1, 1, 1, 1}
		if sandbox {
			want = []int{0, 0, 0, 0, 0, 1, 1, 0, 1, 1} // it writes only in a private copy
		}
		p := build(t, external.Options{Sandbox: sandbox, Include: []string{course}}, source).New()
		assert.Equal(t, want, p.Move([]int{1}), "sandbox: %v\n%s", sandbox, p.RecentOutput())
		require.NoError(t, p.Close())
		_, err := os.Stat(filepath.Join(path, "../new.txt"))
		assert.Equal(t, sandbox, err != nil)
	}

	// A command, through whatever shim python3 is here.
	raw := save(t, "raw.py", "import os\ninput(); print('name Raw', flush=True); input(); os.close(1); input(); input()")
	p := build(t, external.Options{Sandbox: true}, external.Source{Command: []string{python, raw}}).New()
	defer p.Close()
	_, err = p.MoveContext(t.Context(), []int{1})
	assert.ErrorIs(t, err, players.ErrDied)
}

func TestABrokenSandboxIsRefused(t *testing.T) {
	fake := save(t, "bwrap", "#!/bin/sh\necho no user namespaces >&2; exit 1")
	require.NoError(t, os.Chmod(fake, 0o700))
	t.Setenv("PATH", filepath.Dir(fake))
	_, err := external.NewBuilder(t.Context(), external.Options{Sandbox: true})
	require.ErrorIs(t, err, external.ErrNoSandbox)
	assert.ErrorContains(t, err, "no user namespaces")
}

func TestAConfinedProgramHasAUserAndAHost(t *testing.T) {
	testkit.NeedProgram(t, "bwrap")
	testkit.NeedProgram(t, "python3")
	submission := folderOf(t, "a.py", `import getpass, grp, os, pwd, socket
print(getpass.getuser(), pwd.getpwuid(os.getuid()).pw_dir, grp.getgrgid(os.getgid()).gr_name, socket.gethostname())`)
	outcome, err := newBuilder(t, external.Options{Sandbox: true}).Run(t.Context(), submission, external.Script{Command: "python3 a.py"})
	require.NoError(t, err)
	assert.Equal(t, "student /tmp student sandbox\n", outcome.Output)
}

func TestEachRefusalOfAContainerGetsTheSameAdvice(t *testing.T) {
	for _, complaint := range []string{
		"Creating new namespace failed", "Can't mount proc on /newroot/proc", "Failed to make / slave", "pivot_root: Invalid argument",
	} {
		fake := save(t, "bwrap", fmt.Sprintf("#!/bin/sh\necho %q >&2; exit 1", "bwrap: "+complaint))
		require.NoError(t, os.Chmod(fake, 0o700))
		t.Setenv("PATH", filepath.Dir(fake))
		_, err := external.NewBuilder(t.Context(), external.Options{Sandbox: true, CacheDir: cacheDir})
		assert.ErrorContains(t, err, "run nimarena outside the container", complaint)
	}
}

func TestRootCanRunCodeAsNobody(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can become another user")
	}
	secret := save(t, "secret.txt", "hidden")
	script := external.Script{Command: fmt.Sprintf("id -u; cat %q 2>/dev/null; cat own.txt > copy && cat copy", secret)}
	for unprivileged, want := range map[bool]string{false: "0\nhiddenown", true: "65534\nown"} {
		b := newBuilder(t, external.Options{Unprivileged: unprivileged})
		outcome, err := b.Run(t.Context(), folderOf(t, "own.txt", "own"), script)
		require.NoError(t, err)
		assert.Equal(t, want, outcome.Output)
	}
}
