package course

import (
	"regexp"

	"go.yaml.in/yaml/v3"
)

// This file has the keys language_version and packages, which say what a grading machine must install.

// A languageVersion is the part of a version that says which features a language has.
type languageVersion string

// versionForms has the way in which each language's version is written.
var versionForms = map[string]struct {
	pattern *regexp.Regexp
	example string
}{
	"java":   {regexp.MustCompile(`^\d+`), "17"},
	"js":     {regexp.MustCompile(`^\d+`), "20"},
	"python": {regexp.MustCompile(`^\d+\.\d+`), "3.11"},
	"go":     {regexp.MustCompile(`^\d+\.\d+`), "1.22"},
}

// LanguageVersion returns a toolchain's version as a course file has it: 17 for Java 17.0.15, and
// 3.11 for Python 3.11.7.
func LanguageVersion(language, toolchain string) string {
	form, ok := versionForms[language]
	if !ok {
		return ""
	}
	return form.pattern.FindString(toolchain)
}

// UnmarshalYAML keeps the text as it is written, since 3.10 is not the number 3.1.
func (v *languageVersion) UnmarshalYAML(n *yaml.Node) error { return (*text)(v).UnmarshalYAML(n) }

// A packageName is what pip or npm is asked to install, perhaps with a version.
type packageName string

var packagePattern = regexp.MustCompile(`^[@\w][\w@/.=<>~^!-]*$`)

func (p *packageName) UnmarshalYAML(n *yaml.Node) error {
	if !packagePattern.MatchString(n.Value) {
		return refuse(n, "%q is not the name of a package: write it as in numpy, numpy==2.1 or lodash@4", n.Value)
	}
	return (*text)(p).UnmarshalYAML(n)
}

// checkInstallKeys refuses a version or packages that do not go with the course's language.
func (c *Course) checkInstallKeys() error {
	switch {
	case c.LanguageVersion != "" && c.Language == "":
		return refuseLine(c.keyLines["language_version"], "language_version needs a language")
	case c.LanguageVersion != LanguageVersion(c.Language, c.LanguageVersion):
		return refuseLine(c.keyLines["language_version"], "write the language_version of %s as in %s",
			c.Language, versionForms[c.Language].example)
	case c.Packages != nil && c.Language != "python" && c.Language != "js":
		return refuseLine(c.keyLines["packages"],
			"packages needs the language python or js. For Java, put the .jar files in an include folder")
	}
	return nil
}
