package marking

import (
	"testing"

	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/stretchr/testify/assert"
)

func TestOnlyCommonLanguagesAreColoured(t *testing.T) {
	for _, name := range []string{"A.java", "a.py", "a.mjs", "a.ts", "a.go", "a.c", "a.cpp", "a.cs", "a.kt", "a.rb", "a.rs"} {
		runs, _ := colour(name, []byte("return 1\n"), "")
		assert.Equal(t, [2]string{"keyword", "return"}, runs[0], name)
	}
	for _, name := range []string{"a.jungle", "a.jsonata", "readme.md", "a"} {
		assert.Same(t, lexers.Fallback, lexerFor(name), name)
	}
}
