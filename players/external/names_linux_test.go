package external_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

func TestANameThatIsNotUTF8IsNotTheBotsFault(t *testing.T) {
	for file, source := range map[string]string{
		"a.py": "def move(s): return [0, s[1] - 1]",
		"a.js": "exports.move = (s) => [0, s[1] - 1];",
	} {
		t.Run(file, func(t *testing.T) {
			needsLanguage(t, file)
			private := external.Options{Private: true}
			path := save(t, "M\xfcller/"+file, source)
			requireTakesOne(t, build(t, private, external.Source{Path: path, Folder: filepath.Dir(path)}), 0, 4)

			_, err := newBuilder(t, private).Build(t.Context(), external.Source{Path: save(t, "caf\xe9"+file, source)})
			require.ErrorIs(t, err, players.ErrMachine)
			assert.ErrorContains(t, err, `caf\xe9`+file+" is not UTF-8: rename")
		})
	}
}
