package external_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

const takesOne = "def move(s): return [0, s[1] - 1]"

func putOnPath(t *testing.T, dir string) {
	t.Helper()
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

// standIn puts a shell script first on PATH, and returns its path.
func standIn(t *testing.T, name, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700))
	putOnPath(t, filepath.Dir(path))
	return path
}

func outputOf(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	require.NoError(t, err, string(out))
	return strings.TrimSpace(string(out))
}

func toolchainOf(t *testing.T, language string) string {
	t.Helper()
	program, _, err := newBuilder(t, external.Options{}).Toolchain(t.Context(), language)
	require.NoError(t, err)
	program, err = filepath.EvalSymlinks(program)
	require.NoError(t, err)
	return program
}

func TestBubblewrapWithoutSize(t *testing.T) {
	needsLanguage(t, "a.py")
	bwrap := testkit.NeedProgram(t, "bwrap")
	standIn(t, "bwrap", `case " $* " in *" --size "*) echo "bwrap: Unknown option --size" >&2; exit 1;; esac
exec `+bwrap+` "$@"`)
	source := strings.Replace(faultyBots[".py"], "FAULT", "open('/tmp/x', 'wb').write(bytes(70 << 20))", 1)
	f := trial(t, build(t, external.Options{Sandbox: true}, external.Source{Path: save(t, "a.py", source)}), patience)
	require.NotNil(t, f)
	assert.Contains(t, f.Reason, "File too large")
}

func TestARefusedSandboxHasARemedy(t *testing.T) {
	for complaint, want := range map[string]string{
		"loopback: Failed RTM_NEWADDR: Operation not permitted":  "(?s)AppArmor.*apparmor_parser",
		"setting up uid map: Permission denied":                  "AppArmor",
		"Creating new namespace failed: Operation not permitted": "outside the container",
	} {
		standIn(t, "bwrap", "echo 'bwrap: "+complaint+"' >&2; exit 1")
		_, err := external.NewBuilder(t.Context(), external.Options{Sandbox: true})
		require.ErrorIs(t, err, external.ErrNoSandbox)
		assert.Regexp(t, want, err.Error())
	}
}

func TestAnOldToolchainIsRefused(t *testing.T) {
	for _, c := range []struct{ file, program, says, version, needed string }{
		{"a.py", "python3", "3.6.15", "3.6.15", "Python 3.8"},
		{"a.js", "node", "v12.22.9", "12.22.9", "Node.js 18.6"},
		{"a.go", "go", "go1.18.1", "1.18.1", "Go 1.21"},
		{"A.java", "javac", "java.home = /jdk/jre\njava.version = 1.7.0_80", "7.0", "JDK 8"},
	} {
		t.Run(c.program, func(t *testing.T) {
			t.Setenv("PATH", "")
			path := standIn(t, c.program, "printf '"+c.says+`\n1\n2\n3\n4\n5\n'`)
			b := newBuilder(t, external.Options{})
			_, err := b.Build(t.Context(), external.Source{Path: save(t, c.file, "")})
			require.ErrorIs(t, err, external.ErrNoToolchain)
			assert.ErrorContains(t, err, "too old; install "+c.needed+" or newer")
			program, version, _ := b.Toolchain(t.Context(), external.Language(c.file))
			assert.Equal(t, []string{path, c.version}, []string{program, version})
		})
	}
}

// As uv installs it: a link in a folder of programs, through a link to the installation.
func TestALinkedPythonRunsInTheSandbox(t *testing.T) {
	needsLanguage(t, "a.py")
	testkit.NeedProgram(t, "bwrap")
	python := toolchainOf(t, "python")
	home := t.TempDir()
	bin := filepath.Join(home, ".local", "bin")
	require.NoError(t, os.MkdirAll(bin, 0o700))
	require.NoError(t, os.Symlink(filepath.Join(python, "../.."), home+"/current"))
	require.NoError(t, os.Symlink("../../current/bin/"+filepath.Base(python), bin+"/python3"))
	outputOf(t, bin+"/python3", "-m", "venv", "--without-pip", home+"/venv")
	t.Setenv("HOME", home)

	path := save(t, "a.py", "import decimal\n"+takesOne)
	raw := save(t, "raw.py", "import decimal\ninput(); print('name Raw', flush=True); input()")
	for _, dir := range []string{bin, home + "/venv/bin"} {
		putOnPath(t, dir)
		requireTakesOne(t, build(t, external.Options{Sandbox: true}, external.Source{Path: path}), 0, 4)
		build(t, external.Options{Sandbox: true}, external.Source{Command: []string{"python3", raw}})
	}
}

func TestUserPackagesAreSeenInTheSandbox(t *testing.T) {
	needsLanguage(t, "a.py")
	testkit.NeedProgram(t, "bwrap")
	python := toolchainOf(t, "python")
	putOnPath(t, filepath.Dir(python))
	home := t.TempDir()
	t.Setenv("HOME", home)
	packages := outputOf(t, python, "-c", "import site; print(site.getusersitepackages())")
	require.NoError(t, os.MkdirAll(packages, 0o700))
	require.NoError(t, os.WriteFile(packages+"/installed.py", []byte("ONE = 1"), 0o600))
	require.NoError(t, os.WriteFile(home+"/.local/notes.txt", nil, 0o600))

	const bot = "import installed, os\ndef move(s): return [int(os.path.exists(%q)), s[1] - installed.ONE]"
	path := save(t, "a.py", fmt.Sprintf(bot, home+"/.local/notes.txt"))
	requireTakesOne(t, build(t, external.Options{Sandbox: true}, external.Source{Path: path}), 0, 4)
}

// The stand-in loses letters of its arguments, as a JDK on Windows does.
func TestJavaWithACacheOutsideTheCodePage(t *testing.T) {
	needsLanguage(t, "A.java")
	bin := filepath.Dir(toolchainOf(t, "java"))
	_, version, err := newBuilder(t, external.Options{}).Toolchain(t.Context(), "java")
	require.NoError(t, err)
	jdk := t.TempDir()
	require.NoError(t, os.Mkdir(jdk+"/bin", 0o700))
	require.NoError(t, os.WriteFile(jdk+"/release", []byte(`JAVA_VERSION="`+version+`"`), 0o600))
	for _, name := range []string{"java", "javac"} {
		script := "#!/bin/sh\nfor arg; do shift; set -- \"$@\" \"$(printf %s \"$arg\" | tr -c ' -~' '?')\"; done\n" +
			"exec " + filepath.Join(bin, name) + ` "$@"`
		require.NoError(t, os.WriteFile(filepath.Join(jdk, "bin", name), []byte(script), 0o700))
	}
	putOnPath(t, jdk+"/bin")

	const bot = "public class A { public int[] move(int[] s) { s[1]--; return s; } }"
	atHome := save(t, "Desktop/A.java", bot)
	options := external.Options{CacheDir: filepath.Join(atHome, "../../AppData")}
	requireTakesOne(t, build(t, options, external.Source{Path: atHome}), 0, 4)

	elsewhere := filepath.Join(t.TempDir(), "A.java")
	require.NoError(t, os.WriteFile(elsewhere, []byte(bot), 0o600))
	_, err = newBuilder(t, options).Build(t.Context(), external.Source{Path: elsewhere})
	require.ErrorIs(t, err, players.ErrMachine)
	assert.ErrorContains(t, err, "NIMARENA_CACHE")
}
