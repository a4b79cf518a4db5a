package course

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACourseSaysWhatItNeeds(t *testing.T) {
	c, err := Parse("c.yaml", "version: 1\nlanguage: python\nlanguage_version: 3.10\npackages: [numpy, scipy==1.14]")
	require.NoError(t, err)
	assert.Equal(t, "3.10", c.LanguageVersion)
	assert.Equal(t, []string{"numpy", "scipy==1.14"}, c.Packages)

	for keys, want := range map[string]string{
		"language_version: 17":                     "line 2: language_version needs a language",
		"language: java\nlanguage_version: 17.0.1": "line 3: write the language_version of java as in 17",
		"language: java\npackages: [junit]":        "line 3: packages needs the language python or js",
		"language: js\npackages: [--global]":       "not the name of a package",
	} {
		_, err := Parse("c.yaml", "version: 1\n"+keys)
		assert.ErrorContains(t, err, want)
	}
}
