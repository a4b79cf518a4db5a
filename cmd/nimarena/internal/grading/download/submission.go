package download

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// A Receipt is what a course system says of a submission. Graded folders store it.
type Receipt struct {
	Senders []Student `json:"senders"` // at least one
	Late    bool      `json:"late,omitempty"`
	At      time.Time `json:"at,omitzero"`
	NoZone  bool      `json:"no_zone,omitempty"` // whether At is a local time with no time zone
	Upload  string    `json:"upload,omitempty"`  // the name under which the system takes feedback
	Title   string    `json:"title,omitempty"`   // the assignment's title, as Blackboard writes it

	LateAtMost *float64 `json:"late_at_most,omitempty"` // the late days in the first worksheet that had it
	// AfterWorksheet says that the submission came after the stored worksheet, which cannot tell how late it is.
	AfterWorksheet bool `json:"after_worksheet,omitempty"`
}

// System returns the course system that the submission is from.
func (r *Receipt) System() string { return r.Senders[0].ID.System() }

// A Submission is all that one student or team handed in.
type Submission struct {
	Receipt

	download *Download
	parts    []claim // the entries of the latest attempt
	earlier  []claim // the entries of the other attempts
}

// newSubmission makes a submission of one sender's claims, of which there is at least one.
func (d *Download) newSubmission(claims []claim) *Submission {
	latest := slices.MaxFunc(claims, func(a, b claim) int { return a.At.Compare(b.At) })
	s := &Submission{Receipt: latest.Receipt, download: d}
	if slices.ContainsFunc(claims, func(c claim) bool { return c.At.IsZero() }) {
		s.At = time.Time{} // Any of them may be the latest, so all count.
	}

	for _, c := range claims {
		if c.At.Before(s.At) {
			s.earlier = append(s.earlier, c)
			continue
		}

		s.parts = append(s.parts, c)
		s.Late = s.Late || c.Late

		// Canvas shows feedback under the name of one of the student's files, so a .txt file is best.
		isText := c.Upload != "" && path.Ext(c.name) == ".txt"
		if s.Upload == "" || isText {
			s.Upload = c.Upload
		}
	}
	return s
}

// Own returns the submission that consists of one whole folder or archive.
func (r Reader) Own(path string) *Submission {
	own := claim{path: "."}
	dir := path
	if submission.IsArchive(path) {
		dir = filepath.Dir(path)
		own = claim{path: filepath.Base(path), name: filepath.Base(path)}
	}
	return &Submission{download: &Download{reader: r, fsys: os.DirFS(dir)}, parts: []claim{own}}
}

// A Stamp describes a submission's files as version 1 of the graded folder did, without reading them.
type Stamp struct {
	Fingerprint string    // a hash of their names, sizes and times
	Modified    time.Time // the latest of those times
}

// Stamp returns the submission's stamp. It leaves out a file that cannot be read.
func (s *Submission) Stamp() Stamp {
	var stamp Stamp
	var listing []byte
	for _, p := range s.parts {
		for _, name := range filesOf(s.download.fsys, p.path) {
			if info, err := fs.Lstat(s.download.fsys, name); err == nil {
				listing = fmt.Appendf(listing, "%q %d %d", name, info.Size(), info.ModTime().UnixNano())
				if info.ModTime().After(stamp.Modified) {
					stamp.Modified = info.ModTime()
				}
			}
		}
		listing = append(listing, "<nil>"...) // Version 1 hashed the error of its walk here.
	}
	stamp.Fingerprint = submission.Hash(listing)
	return stamp
}

// Unpack puts the files in a new folder, under the names that the student gave them. A problem with
// the files is recorded in the result. An error means that the machine has failed.
func (s *Submission) Unpack(ctx context.Context, dir string) (submission.Files, error) {
	files := submission.Files{Dir: dir, ReviewReasons: s.lostAttempts()}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return files, err
	}

	unpacker := submission.Unpacker{Dir: dir, Encoding: s.download.reader.Encoding}
	uses := map[string]int{}
	for _, part := range s.parts {
		if part.path == "" {
			files.Problem = "the download lists this submission, but does not have its files"
			continue
		}

		name := s.ownName(part)
		leavesFolder := name != "" && !filepath.IsLocal(name)
		if leavesFolder || name == "." {
			name = part.path
		}

		if part.typed {
			files.Unread = append(files.Unread, "the text that was typed into the course system")
			name = filepath.Join(submission.TypedDir, name)
		}

		uses[name]++
		if uses[name] > 1 {
			name = filepath.Join(fmt.Sprint("upload-", uses[name]), name)
		}

		err := unpacker.Copy(ctx, s.download.fsys, part.path, filepath.Join(dir, name))
		var refusal *submission.Refusal
		if errors.As(err, &refusal) {
			files.Problem = prose.SafeLine(refusal.Reason, 300)
		} else if err != nil {
			return files, err
		}

		if unpacker.IsOverLimit() {
			return files, errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o777))
		}
	}

	if unpacker.Links > 0 {
		files.Unread = append(files.Unread, "a linked file, because links are not followed")
	}
	return files, nil
}

// lostAttempts names the files of earlier attempts that the latest does not replace.
func (s *Submission) lostAttempts() []string {
	latest := s.fileNames(s.parts)
	lost := slices.DeleteFunc(s.fileNames(s.earlier), func(name string) bool { return slices.Contains(latest, name) })
	if len(lost) == 0 {
		return nil
	}
	return []string{"an earlier upload has " + prose.List(lost, 5) + ", and only the latest was graded"}
}

// fileNames returns the sorted base names of the files in some entries, each name once.
func (s *Submission) fileNames(parts []claim) (names []string) {
	for _, p := range parts {
		switch {
		case p.typed:
		case p.name != "":
			names = append(names, prose.SafeName(p.name))
		default:
			for _, file := range filesOf(s.download.fsys, p.path) {
				names = append(names, prose.SafeName(path.Base(file)))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ownName removes the suffix that Canvas adds to a file's name. A student may have written such a
// suffix too, as in table-5.json. It is kept if the course requires that name, or the student's
// code mentions it.
func (s *Submission) ownName(part claim) string {
	if part.Senders == nil || part.System() != Canvas {
		return part.name
	}

	names := earlierNames(part.name)
	for _, name := range names[:len(names)-1] {
		mentions := func(other claim) bool {
			return other.path != part.path && external.IsSource(other.name) &&
				bytes.Contains(submission.ReadSource(s.download.fsys, other.path), []byte(name))
		}
		isRequired := func(required string) bool { return submission.HasName(name, required) }
		if slices.ContainsFunc(s.download.reader.Require, isRequired) || slices.ContainsFunc(s.parts, mentions) {
			return name
		}
	}
	return names[len(names)-1]
}
