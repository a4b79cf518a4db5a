package golang

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

func FuzzSource(f *testing.F) {
	f.Add("package p\ntype T int\nfunc (T) Move(s []int) []int { return s }\nfunc NewT(seed int64) T")
	f.Fuzz(func(t *testing.T, source string) {
		outlineOf(source)
		j := &build.Job{Host: &build.Host{}, Path: "a.go", Form: protocol.Piles}
		j.ResetFiles()
		j.Sources["a.go"] = []byte(source)
		p, err := parsePackage(j)
		if err == nil {
			require.Contains(t, string(p.files["source0.go"]), "func NimarenaBot")
		}
	})
}
