package handout

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external"
)

// A file counts as a version of a private file if it has versionShare of that file's
// distinctive lines. A line is distinctive if it is too long to be in every program.
// A private file with very few such lines is not compared in this way.
const (
	versionShare         = 0.8
	minDistinctiveLength = 8
	minDistinctiveLines  = 4
	minContainedBytes    = 24 // A shorter text may be inside another by chance.
)

// secrets are what students must not get: the course file, the folder private, the
// tests that are copied into a submission, and the input of each hidden line.
type secrets struct {
	paths   []string // the files and folders, resolved
	files   []secretFile
	classes []string // the Java classes that must not be handed out even when compiled
}

// A secretFile is a private file, prepared for comparing.
type secretFile struct {
	path        string
	text        string   // the whole file, without white space
	distinctive []string // its distinctive lines, without white space or comments
}

// findSecrets reads the private files of a course.
func findSecrets(c *course.Course) (*secrets, error) {
	roots := []string{c.Path, c.Private()}
	public := publicPart(c)
	for _, l := range c.Rubric {
		for _, dir := range l.With {
			roots = append(roots, c.Resolve(dir))
		}
		sharesInput := func(other course.Line) bool { return other.Stdin == l.Stdin }
		if l.Hidden && l.Stdin != "" && !slices.ContainsFunc(public.Rubric, sharesInput) {
			roots = append(roots, c.Resolve(l.Stdin))
		}
	}

	s := &secrets{classes: []string{entryOf(c)}}
	for _, root := range roots {
		s.paths = append(s.paths, disk.Resolve(root))
		if err := s.read(root); err != nil {
			return nil, err
		}
	}

	// A class that the bot must not use, such as the perfect opponent, is meant to be handed out compiled.
	s.classes = slices.DeleteFunc(s.classes, func(class string) bool { return slices.Contains(c.Forbid, class) })
	return s, nil
}

// read adds a private file, or the files of a private folder, if it exists.
func (s *secrets) read(root string) error {
	paths := []string{root}
	info, err := os.Stat(root)
	if err != nil {
		return nil
	}
	if info.IsDir() {
		if paths, err = submission.List(root); err != nil {
			return err
		}
	}

	for _, path := range paths {
		data := submission.ReadFile(path)
		file := secretFile{path: path, text: withoutSpace(disk.SourceText(data))}
		for line := range strings.Lines(external.Code(path, data)) {
			if line = withoutSpace(line); len(line) >= minDistinctiveLength {
				file.distinctive = append(file.distinctive, line)
			}
		}

		if file.text != "" {
			s.files = append(s.files, file)
		}
		if class, isJava := strings.CutSuffix(filepath.Base(path), ".java"); isJava {
			s.classes = append(s.classes, class)
		}
	}
	return nil
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// checkPath refuses a file that is, or leads to, a private one.
func (s *secrets) checkPath(file string) error {
	resolved := disk.Resolve(file)
	if slices.ContainsFunc(s.paths, func(secret string) bool { return disk.Inside(resolved, secret) }) {
		return fmt.Errorf("the handout would have %s, which is secret: "+
			"keep what students get in a folder of its own", file)
	}
	return nil
}

// hiddenKeys matches the parts of a course file that students must not see, in any version of that file.
var hiddenKeys = regexp.MustCompile(
	`(?m)^["']?(hidden_boards|overrides)["']?\s*:\s*([\[{#]|$)|\bhidden:\s*true\b.*\bpoints:`)

// checkContent refuses a file that has private content, itself or in an archive such as a .jar.
// A file that the instructor has listed is refused only if it holds the whole of a private one.
func (s *secrets) checkContent(name string, data []byte, isListed bool) error {
	text := disk.PlainLines(disk.SourceText(data))
	squeezed := withoutSpace(text)
	for _, secret := range s.files {
		if secret.isWithin(squeezed) {
			return fmt.Errorf("%s has the content of %s, which is secret, so no handout was made: "+
				"remove one of the two", name, secret.path)
		}
	}

	if why := cmp.Or(s.resemblance(name, squeezed), courseKeysIn(name, text)); why != "" && !isListed {
		return fmt.Errorf("%s %s, so no handout was made: remove it or, if students may have it, "+
			"list it under hand_out in the course file", name, why)
	}

	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil // The file is not an archive.
	}
	return fs.WalkDir(archive, ".", func(entry string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		return s.checkContent(name+"/"+entry, submission.ReadSource(archive, entry), isListed)
	})
}

// resemblance says in what way a file seems to come from a private one, if it does.
func (s *secrets) resemblance(name, squeezed string) string {
	if class := classOf(filepath.ToSlash(name)); class != "" && slices.Contains(s.classes, class) {
		return "may be a solution or a test, compiled"
	}
	for _, secret := range s.files {
		if secret.isMostlyWithin(squeezed) {
			return "has most of the lines of " + secret.path + ", which is secret"
		}
	}
	return ""
}

// courseKeysIn says that a text has the secret keys of a course file, or returns "" if it has none.
func courseKeysIn(name, text string) string {
	if !external.IsSource(name) && hiddenKeys.MatchString(text) {
		return "has the secret parts of a course file"
	}
	return ""
}

// isWithin reports whether a text without white space has the whole file in it.
func (f secretFile) isWithin(squeezed string) bool {
	if len(f.text) < minContainedBytes {
		return squeezed == f.text
	}
	return strings.Contains(squeezed, f.text)
}

// isMostlyWithin reports whether a text without white space has most of the file's lines, perhaps in comments.
func (f secretFile) isMostlyWithin(squeezed string) bool {
	if len(f.distinctive) < minDistinctiveLines {
		return false
	}

	found := 0
	for _, line := range f.distinctive {
		if strings.Contains(squeezed, line) {
			found++
		}
	}
	return float64(found) >= versionShare*float64(len(f.distinctive))
}
