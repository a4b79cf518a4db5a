package ledger

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
	"github.com/nimarena/nimarena/internal/disk"
)

// This file keeps what an instructor did in a folder of version 1. That version
// had no marks.csv, did not keep the students' files, and did not record its regrades.

// KeepTypedScores makes an override of each score that was typed into the gradebook.csv of version 1.
// It reports whether it has changed the marks, after which the class has to be scored again.
func (f *Folder) KeepTypedScores(c *Class, rubric *course.Course, marks *Marks) (changed bool) {
	if f.Ledger == nil || f.Ledger.Version != 1 || c.book == nil {
		return false
	}
	data, _ := os.ReadFile(f.Path(GradebookName)) // A file that cannot be used here is still kept in edited.
	written, err := gradebook.Parse(disk.SourceText(data), gradebook.Options{Column: c.book.Column()})
	if err != nil {
		return false
	}

	for _, e := range c.Entries {
		typed, ok := e.typedScore(written.Line(e.ID))
		if !ok || e.Typed(overrideColumn) != "" {
			continue
		}

		score := typed * rubric.Max() / e.line.Scale(rubric.Max(), rubric.Max())
		text := strconv.FormatFloat(math.Round(score*1e6)/1e6, 'f', -1, 64)
		switch {
		case e.Row.Override == "":
			marks.Set(e, overrideColumn, text)
			c.notef("%s keeps the %v that was typed into %s, as an override in %s.", e, typed, GradebookName, MarksName)
			changed = true
		case !gradebook.SameGrade(score, *e.Row.Score):
			c.notef("%s had %v in %s, but the override in the course file counts.", e, typed, GradebookName)
		}
	}
	return changed
}

// typedScore returns the grade in a line of gradebook.csv, unless it came from the export or from nimarena.
func (e *Entry) typedScore(written *gradebook.Line) (float64, bool) {
	if written == nil || e.line == nil {
		return 0, false
	}

	typed, ok := written.Grade()
	if !ok {
		return 0, false
	}

	if exported, ok := e.line.Grade(); ok && gradebook.SameGrade(typed, exported) {
		return 0, false
	}
	if e.last == nil || e.last.row == nil {
		return typed, true
	}
	if e.last.Score == unknownOverride {
		return typed, e.Row.Override != "" // Otherwise it is an override that has been taken back.
	}

	row := e.last.row
	isOurs := row.Score != nil && gradebook.SameGrade(typed, written.Scale(*row.Score, row.Max))
	return typed, !isOurs
}

// HasVersion1Results reports whether any of the ledger's results were found by version 1.
func (l *Ledger) HasVersion1Results() bool {
	return l != nil && slices.ContainsFunc(l.Submissions, (*Submission).isVersion1)
}

func (s *Submission) isVersion1() bool { return isVersion1Fingerprint(s.Fingerprint) }

func isVersion1Fingerprint(sum string) bool { return strings.HasPrefix(sum, version1Prefix) }

// SettleVersion1 is for a class whose new download has just been examined. Before is the class
// of the last run. It keeps each result of version 1 that is, or may well be, a regrade.
//
// Version 1 hashed the names, sizes and times of files. So an equal fingerprint proves that the
// download has the files that were graded, but a different one proves little: the files may only
// have been unpacked again. Where the fingerprints leave it open, the points decide.
func (c *Class) SettleVersion1(before *Class, rubric *course.Course) (notes []string) {
	points := func(s *Submission) float64 { return rubric.Automatic().Score(s.Results, course.Marks{}).Certain() }
	isSameDownload := slices.ContainsFunc(before.Entries, func(old *Entry) bool {
		return old.Own() != nil && c.downloadedFor(old).hasStamp(old.Own().Fingerprint)
	})

	for _, old := range before.Entries {
		if len(old.Downloaded) == 0 || !old.Downloaded[0].isVersion1() {
			continue
		}
		stored, downloaded := old.Downloaded[0], c.downloadedFor(old)

		if old.Regrade != nil {
			isUnchanged := downloaded == nil || downloaded.hasStamp(stored.Fingerprint) ||
				(!isSameDownload && points(downloaded) == points(stored))
			notes = append(notes, c.settleRegradeOfVersion1(old, downloaded, isUnchanged)...)
			continue
		}

		var keep bool
		switch {
		case downloaded == nil:
			keep = true // The student was added with --only.
		case downloaded.hasStamp(stored.Fingerprint):
			keep = stored.hadOwnFlags()
		case isSameDownload && !before.ledger.savedAt.IsZero():
			keep = downloaded.Stamp.Modified.Before(before.ledger.savedAt)
		default:
			keep = points(downloaded) < points(stored)
		}
		if keep {
			c.keepAsRegrade(old, downloaded)
			notes = append(notes, old.String()+" keeps the results of an earlier release, which may be your regrade. "+
				"To replace those results, use --only.")
		}
	}
	return notes
}

// downloadedFor returns what the class's download has from a student of the last run, or nil.
func (c *Class) downloadedFor(old *Entry) *Submission {
	for _, e := range c.successorsOf(old.Student) {
		if len(e.Downloaded) > 0 {
			return e.Downloaded[0]
		}
	}
	return nil
}

// hasStamp reports whether a submission, which may be nil, is the one to which version 1 gave a fingerprint.
func (s *Submission) hasStamp(fingerprint string) bool {
	return s != nil && version1Prefix+s.Stamp.Fingerprint == fingerprint
}

// hadOwnFlags reports whether version 1 graded a submission again, with other flags than the class's.
func (s *Submission) hadOwnFlags() bool {
	return slices.ContainsFunc(s.Results.Notes, func(note string) bool {
		return strings.HasPrefix(note, "graded again with ")
	})
}

// keepAsRegrade makes a student's results of version 1 count over the download's submission, which may be nil.
func (c *Class) keepAsRegrade(old *Entry, downloaded *Submission) {
	kept := *old.Downloaded[0]
	kept.Regrade = &Regrade{For: old.shownAs, AsSent: old.isSender, ReceiptOf: kept.Fingerprint}
	if downloaded != nil {
		kept.Regrade.Replaces = []string{downloaded.Fingerprint}
	}
	c.ledger.Submissions = append(c.ledger.Submissions, &kept)
}

// settleRegradeOfVersion1 finishes SettleRegrades for a regrade that replaced results of version 1.
func (c *Class) settleRegradeOfVersion1(old *Entry, downloaded *Submission, isUnchanged bool) (notes []string) {
	regrade := old.Regrade.Regrade
	switch {
	case downloaded == nil:
		return nil
	case isUnchanged || slices.Contains(regrade.Replaces, downloaded.Fingerprint):
		regrade.Replaces = append(slices.DeleteFunc(regrade.Replaces, isVersion1Fingerprint), downloaded.Fingerprint)
		return []string{keptNote(old)}
	case downloaded.Fingerprint == old.Regrade.Fingerprint && !regrade.Settings.IsZero():
		regrade.Replaces = slices.DeleteFunc(regrade.Replaces, isVersion1Fingerprint)
		return []string{keptNote(old)}
	}

	c.ledger.Submissions = slices.DeleteFunc(c.ledger.Submissions, func(s *Submission) bool { return s == old.Regrade })
	return []string{replacedNote(old)}
}
