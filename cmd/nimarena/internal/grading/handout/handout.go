package handout

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

const (
	courseName = "course.yaml"
	// handoutMarker is the first line of a handout's course file, and the comment of its zip file.
	handoutMarker = "# From nimarena handout. To see your score, run this in this folder: nimarena check .\n"
	// supportDir holds the files that the students' course file refers to, such as inputs.
	supportDir = ".course"
	// givenDir holds the originals of the given files, so that a student's check can see what was changed.
	givenDir = supportDir + "/given"
)

// CourseFor returns the course file of the handout that a folder or a file belongs to, or "".
func CourseFor(path string) string {
	for _, dir := range []string{path, filepath.Dir(path)} {
		file := filepath.Join(dir, courseName)
		mayBelong := dir == path || external.IsSource(path)
		if mayBelong && strings.HasPrefix(disk.SourceText(submission.ReadFile(file)), handoutMarker) {
			return file
		}
	}
	return ""
}

// A Handout is what students are given, made from the course file and nothing else.
type Handout struct {
	Course  *course.Course
	Rules   nim.Rules
	Boards  [][]int
	Include []string

	// Write fills in the names of the files that it has packed, and the files that it has left out.
	Packed  []string
	LeftOut []LeftOut

	files   map[string][]byte
	secrets *secrets
}

// Write writes the zip file. It replaces no other kind of file, and writes nothing if a file is private.
func (h *Handout) Write(to string) error {
	_, err := os.Stat(to)
	if err == nil && !bytes.HasSuffix(submission.ReadFile(to), []byte(handoutMarker)) {
		return fmt.Errorf("%s exists and is another kind of file: choose another name", to)
	}

	if err := h.collect(); err != nil {
		return err
	}
	h.Packed = slices.Sorted(maps.Keys(h.files))
	return disk.WriteAtomically(to, h.writeZip)
}

// collect gathers the files that students get.
func (h *Handout) collect() (err error) {
	h.files = map[string][]byte{}
	if h.secrets, err = findSecrets(h.Course); err != nil {
		return err
	}

	if err := h.addIncluded(); err != nil {
		return err
	}

	// The Java game of earlier releases has no NimRules, so its rules cannot be changed.
	hasFixedRules := h.files["Game.java"] != nil && h.files[javaRulesName] == nil
	if hasFixedRules && h.Rules != (nim.Rules{}) {
		return errors.New("this course's Game.java and Genius know only plain misère Nim, unlike its course file: " +
			"run nimarena new course, and take the folders starter and private from that")
	}

	h.updateJSONRules()
	if err := h.addStarter(); err != nil {
		return err
	}

	h.files[taskName] = []byte(h.task())
	h.files[courseName], err = h.courseFile(publicPart(h.Course))
	return err
}

func (h *Handout) writeZip(w io.Writer) error {
	out := zip.NewWriter(w)
	if err := out.SetComment(handoutMarker); err != nil {
		return err
	}

	for _, name := range h.Packed {
		file, err := out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return err
		}
		if _, err := file.Write(h.files[name]); err != nil {
			return err
		}
	}
	return out.Close()
}
