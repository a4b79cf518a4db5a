package external_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players/external"
)

func TestACommandRunsASourceThatIsNotUTF8(t *testing.T) {
	testkit.NeedProgram(t, "sh")
	const java = "// caf\xe9\nclass A { public static void main(String[] a) { System.out.println(\"done\"); } }"

	for name, c := range map[string]struct {
		files                   []string
		command, encoding, want string
	}{
		"an accent in a helper": {
			files:   []string{"a.py", "import b", "b.py", "# caf\xe9\nprint('caf\xe9 done')"},
			command: "python3 a.py", want: "caf\ufffd done",
		},
		"a named encoding": {
			files:   []string{"a.py", "print('\xc8\xe2\xe0\xed')"},
			command: "python3 a.py", encoding: "windows-1251", want: "Иван",
		},
		"a coding line": {
			files:   []string{"a.py", "# coding: cp1251\nprint('\xc8\xe2\xe0\xed')"},
			command: "python3 a.py", want: "Иван",
		},
		"UTF-16": {
			files:   []string{"a.py", utf16File("print('李')")},
			command: "python3 a.py", want: "李",
		},
		"the command's own compiler": {
			files:   []string{"A.java", java},
			command: "javac -encoding UTF-8 *.java && java A", want: "done",
		},
	} {
		t.Run(name, func(t *testing.T) {
			needsLanguage(t, c.files[0])
			builder := newBuilder(t, external.Options{Encoding: c.encoding})

			outcome, err := builder.Run(t.Context(), folderOf(t, c.files...), external.Script{Command: c.command, Timeout: patience})

			require.NoError(t, err)
			assert.Zero(t, outcome.Exit, outcome.Output)
			assert.Contains(t, outcome.Output, c.want)
		})
	}
}
