package python

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
)

func FuzzNotebook(f *testing.F) {
	f.Add(`{"cells":[{"cell_type":"code","source":["%%time\n","  !ls\n","x = 1"]},{"cell_type":"raw","source":"a"}]}`)
	f.Fuzz(func(t *testing.T, source string) {
		cells, _ := cellsOf(source)
		for _, cell := range cells {
			require.NotRegexp(t, `(?m)^[ \t]*%[a-z]`, cell)
		}
	})
}

func FuzzImports(f *testing.F) {
	f.Add("from ..a import (b,\n c); import d.e")
	dir := filepath.Join(f.TempDir(), "bots")
	f.Fuzz(func(t *testing.T, source string) {
		path := filepath.Join(dir, "a.py")
		j := &build.Job{Host: &build.Host{}, Path: path}
		j.ResetFiles()
		j.Sources[path] = []byte(source)
		for _, proposed := range references(j, path) {
			require.True(t, disk.Inside(proposed, dir), proposed)
		}
	})
}
