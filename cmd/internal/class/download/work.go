package download

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/download/archive"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players/external"
)

// largestSource is far above any real one. A larger file is not read while looking for the bot.
const largestSource = 16 << 20

// A Work is a submission's files on the disk, and the bot among them.
type Work struct {
	Bot    string // the file to run; empty if there is a Problem, or if any files will do
	Folder string // the student's own, unless they have just one file
	Path   string // where the download has it, if it could be used in place

	Problem string   // why there is no bot
	Unclear bool     // a person has to look at the Problem
	Remarks []string // what a reader should know of the choice of Bot

	files    []string
	others   []string
	unpacked string
	suffixed map[string]string // what a file was called before Canvas's suffixes were taken off
	repeats  [][2]string       // files that were handed in under one name
}

// Unpack puts a submission's files on the disk under the names that the student
// gave them, unless they are so already, and finds the bot. An error is the machine's.
func (s *Submission) Unpack(ctx context.Context) (*Work, error) {
	c := s.class
	w := &Work{}
	err := s.useInPlace(w)
	if err == nil && w.Path == "" {
		err = s.copyOut(ctx, w)
	}
	var refusal *archive.Refusal
	if errors.As(err, &refusal) {
		w.Problem = plain.Line(refusal.Reason, 300)
		w.Unclear = true
		return w, nil
	}
	if err != nil {
		return nil, errors.Join(err, w.Remove())
	}
	w.choose(c.finder, c.course)
	hasFile := slices.ContainsFunc(s.parts, func(p part) bool { return !p.typed })
	if c.finder.AnyFiles && !hasFile {
		w.Problem = "no bot found: no file was handed in"
	}
	if w.Problem == "" {
		return w, nil
	}
	place := s.otherPlace(w)
	if place != "" {
		w.Problem += "; it may be " + place
		w.Unclear = true
	}
	return w, nil
}

func (s *Submission) useInPlace(w *Work) error {
	c, only := s.class, s.parts[0]
	if c.dir == "" || len(s.parts) > 1 || only.name != "" && only.name != only.path {
		return nil
	}
	path := filepath.Join(c.dir, only.path)
	files, err := listFiles(path, only.path == ".", c.finder.Course)
	// Someone who checks their own folder may well have the zip file that they made from it there.
	isOwn := only.path == "." && slices.ContainsFunc(files, external.IsSource)
	if err != nil || !isOwn && slices.ContainsFunc(files, archive.Is) {
		return err
	}
	w.Path = path
	w.files = files
	unopened := filter(files, archive.Is)
	if len(unopened) > 0 {
		w.Remarks = append(w.Remarks, "graded the loose files, and did not open "+w.list(unopened))
	}
	if only.name == "" {
		w.Folder = path
	}
	for _, other := range c.Submissions {
		for _, p := range other.parts {
			if other != s {
				w.others = append(w.others, filepath.Join(c.dir, p.path))
			}
		}
	}
	return nil
}

func (s *Submission) copyOut(ctx context.Context, w *Work) (err error) {
	c := s.class
	w.unpacked, err = os.MkdirTemp(c.work, "")
	if err != nil {
		return err
	}
	w.Folder = filepath.Join(w.unpacked, "submission")
	unpacker := archive.Unpacker{Skip: func(name string) bool { return name == ".git" || name == "__MACOSX" }}
	uses := map[string]int{}
	w.suffixed = map[string]string{}
	for _, p := range s.parts {
		name := s.ownName(p)
		if name != "" && !filepath.IsLocal(name) || name == "." {
			name = p.path
		}
		if p.typed && p.name == "" {
			name = "typed"
		}
		to := filepath.Join(w.Folder, name)
		uses[name]++
		if uses[name] > 1 {
			first := to
			to = filepath.Join(w.Folder, fmt.Sprint("upload-", uses[name]), name)
			w.repeats = append(w.repeats, [2]string{first, to})
		}
		if p.suffixed {
			w.suffixed[to] = p.name
		}
		if err := unpacker.Copy(ctx, c.fsys, p.path, to); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(w.Folder, 0o700); err != nil {
		return err
	}
	w.files, err = listFiles(w.Folder, false, nil)
	return err
}

// ownName undoes what Canvas added to a name. A student may have written such
// a suffix too, as in table-5.json, and then their code says so.
func (s *Submission) ownName(p part) string {
	if !p.suffixed {
		return p.name
	}
	names := earlierNames(p.name)
	for _, name := range names[:len(names)-1] {
		for _, other := range s.parts {
			isCode := other.path != p.path && external.IsSource(other.name)
			if isCode && bytes.Contains(readSource(s.class.fsys, other.path), []byte(name)) {
				return name
			}
		}
	}
	return names[len(names)-1]
}

// Remove deletes what was unpacked.
func (w *Work) Remove() error { return os.RemoveAll(w.unpacked) }

// Source returns the bot for building, kept apart from the rest of its class.
func (w *Work) Source() external.Source {
	return external.Source{Path: w.Bot, Folder: w.Folder, Others: w.others}
}

// Has reports whether the student handed in a file of that name, in any letter case, that is not empty.
func (w *Work) Has(name string) bool {
	fits := func(path string) bool {
		return strings.HasSuffix(strings.ToLower("/"+filepath.ToSlash(path)), strings.ToLower("/"+name))
	}
	return slices.ContainsFunc(w.files, func(path string) bool {
		if !fits(path) && !slices.ContainsFunc(earlierNames(w.suffixed[path]), fits) {
			return false
		}
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
}

// Tidy takes the folder that the files were unpacked in out of a message.
func (w *Work) Tidy(text string) string {
	if w.unpacked == "" {
		return text
	}
	return strings.NewReplacer(w.Folder+string(filepath.Separator), "", w.Folder, "the submission").Replace(text)
}
