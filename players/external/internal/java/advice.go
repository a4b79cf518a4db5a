package java

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/build"
)

var (
	// javaUtil matches the classes that beginners most often forget to import.
	javaUtil = regexp.MustCompile(`^(Random|Arrays|Collections|Scanner|(Array|Linked)?List|(Hash|Tree)?(Map|Set))$`)
	// callLine matches the compiler's quotation of the line to which we added the calls.
	callLine = regexp.MustCompile(`(?m)^.*` + callMethod + `.*\n *\^$`)
)

// explain puts the user's file names into the compiler's errors, and adds the likely fix.
func (c *compilation) explain(failure *build.Failure) error {
	output := failure.Output
	for name, origin := range c.origins {
		output = strings.ReplaceAll(output, filepath.FromSlash(name)+":", origin+":")
	}

	if len(c.Calls) == 1 {
		output = callLine.ReplaceAllLiteralString(output, "    (in the call "+c.Calls[0]+")")
	}

	for _, path := range c.replaced() {
		output += fmt.Sprintf("\nThe course's %s was used, and not your changed copy. "+
			"Put what you added in a file of your own.", filepath.Base(path))
	}

	missingClass := ""
	if m := missingName.FindStringSubmatch(output); m != nil {
		name := m[1] + m[2]
		remedy := c.remedy(name)
		if remedy == "" {
			remedy = name + " is not among the bot's files. Check its spelling."
			missingClass = name
		}
		output += "\n" + remedy
	}

	return &build.Failure{
		Reason:       failure.Reason,
		Output:       strings.TrimRight(prose.Safe(output), "\n"),
		MissingClass: prose.SafeName(missingClass),
	}
}

// replaced returns the student's sources that were replaced by a course's file with different code.
func (c *compilation) replaced() (paths []string) {
	bare := func(f file) string { return strings.Join(strings.Fields(parse(f.withoutPackage()).code), "") }
	for _, path := range c.Sources.Paths() {
		own := c.files[path]
		used := c.origins["src/"+own.place(build.Stem(path))]
		course, found := c.files[used]
		if path != c.Path && found && c.Sources[used] == nil && bare(course) != bare(own) {
			paths = append(paths, path)
		}
	}
	return paths
}

// remedy returns advice on a missing class. It returns "" if the class may be in a course's folder
// that was not included.
func (c *compilation) remedy(missing string) string {
	if javaUtil.MatchString(missing) {
		return fmt.Sprintf("Add this line at the top of the file: import java.util.%s;", missing)
	}

	bot := c.files[c.Path]
	known := slices.Clone(c.course)
	for _, path := range c.Neighbours(filepath.Dir(c.Path), ".java") {
		known = append(known, parse(c.Text(path)))
	}

	for _, f := range known {
		if !f.declares(missing) || f.pkg == bot.pkg {
			continue
		}
		if f.pkg == "" {
			return fmt.Sprintf(`Remove the line "package %s;": it hides %s, which is in no package.`, bot.pkg, missing)
		}
		return fmt.Sprintf("%s is in the package %s. Add the line: import %[2]s.%[1]s;", missing, f.pkg)
	}

	if len(c.Include) > 0 {
		return fmt.Sprintf("%s is neither beside the bot nor among the course's files. "+
			"Check its spelling, and that its file was handed in.", missing)
	}
	return ""
}
