package ledger

import (
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// A Regrade is the instructor's word that a work counts for one student, in place of what the download has.
type Regrade struct {
	For      download.Student  `json:"for"`
	AsSent   bool              `json:"as_sent,omitempty"` // For is a sender, whom a gradebook or a roster may link
	Settings settings.Settings `json:"flags,omitzero"`    // those that differ from the class's
	// Replaces has the fingerprints of the student's older work.
	Replaces []string `json:"replaces,omitempty"`
	// ReceiptOf is the fingerprint of the work whose lateness, and place for feedback, this one has.
	ReceiptOf string `json:"receipt_of"`
	Remark    string `json:"remark,omitempty"`
}

// A Choice is a submission that is to be graded again for one student.
type Choice struct {
	entry      *Entry
	Submission *Submission
}

// Choose finds the work of each named student among the offered, which a later download or
// a plain folder has. Join makes a class of the ledger with more works.
func (l *Ledger) Choose(names []string, offered []*Submission, join func(*Ledger) (*Class, error)) ([]Choice, error) {
	c, err := join(l)
	if err != nil {
		return nil, err
	}
	// A plain file or folder that is called after a student is theirs. All else says whose it is.
	wider := *l
	wider.Submissions = slices.Clone(l.Submissions)
	for _, w := range offered {
		if !slices.ContainsFunc(c.Entries, w.isCalledAfter) {
			wider.Submissions = append(wider.Submissions, w)
		}
	}
	c, err = join(&wider)
	if err != nil {
		return nil, err
	}
	var choices []Choice
	for _, name := range names {
		found, err := c.Find(name)
		if err == nil && found == nil {
			err = fmt.Errorf("nobody is called %.80q: give an ID or a name from %s", name, GradesName)
		}
		if err != nil {
			return nil, err
		}
		for _, e := range found {
			w, err := e.among(offered)
			if err != nil {
				return nil, err
			}
			isRival := func(other Choice) bool { return other.Submission == w && !other.entry.worksWith(e) }
			if slices.ContainsFunc(choices, isRival) {
				return nil, fmt.Errorf("%s could be the work of %s, or of another: call it by the id",
					w.Senders[0].Name, e)
			}
			if !slices.ContainsFunc(choices, func(other Choice) bool { return other.entry == e }) {
				choices = append(choices, Choice{e, w})
			}
		}
	}
	return choices, nil
}

// worksWith reports whether two entries are one student, or handed in together.
func (e *Entry) worksWith(other *Entry) bool {
	return e == other || slices.ContainsFunc(e.Handed, func(w *Submission) bool { return slices.Contains(other.Handed, w) })
}

func (w *Submission) isCalledAfter(e *Entry) bool {
	fits := func(name string) bool {
		return e.Fits(name) || name == e.team.Name
	}
	return w.System() == download.Plain && slices.ContainsFunc(w.Senders[0].Logins, fits)
}

// sharesOnlyANumber reports whether Moodle's number for the student has another name in a later download.
// Moodle numbers each assignment's participants and teams anew, so that work is somebody else's.
// A worksheet settles this by itself.
func (e *Entry) sharesOnlyANumber(w *Submission) bool {
	sender := w.Senders[0]
	return w.System() == download.Moodle && e.line == nil && sender.ID == e.shownAs.ID &&
		download.Letters(sender.Name) != download.Letters(e.shownAs.Name)
}

// IsNamedIn reports whether a file or a folder, by its name, is the work of one of the named students.
func (c *Class) IsNamedIn(names []string, w *Submission) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		found, _ := c.Find(name) // Choose reports a name that fits several.
		return slices.ContainsFunc(found, func(e *Entry) bool { return w.isCalledAfter(e) || e.Is(&w.Senders[0]) })
	})
}

// among returns the student's work among the offered.
func (e *Entry) among(offered []*Submission) (*Submission, error) {
	own := slices.DeleteFunc(slices.Clone(offered), func(w *Submission) bool {
		isTheirs := slices.Contains(e.Handed, w) || w.isCalledAfter(e)
		return !isTheirs || e.sharesOnlyANumber(w)
	})
	exact := slices.DeleteFunc(slices.Clone(own), func(w *Submission) bool { return !e.Has(w.Senders[0].ID) })
	if len(exact) == 1 {
		own = exact
	}
	if len(own) != 1 {
		return nil, fmt.Errorf("the download has %d submissions from %s: "+
			"give a folder that has just one in it, as a file or a folder called %s", len(own), e, e.Label)
	}
	return own[0], nil
}

// Regrade makes a chosen work, once it is unpacked, count for its student. It changes nothing else about them.
func (l *Ledger) Regrade(c Choice, own settings.Settings) *Submission {
	e := c.entry
	w := *c.Submission
	w.Regrade = &Regrade{For: e.shownAs, AsSent: e.isSender, Settings: own, ReceiptOf: w.Fingerprint}
	isOffered := func(other *Submission) bool { return !slices.Contains(l.Submissions, other) }
	older := slices.DeleteFunc(slices.Clone(e.Handed), isOffered)
	if e.Regrade != nil {
		older = append(older, e.Regrade)
		w.Regrade.Replaces = slices.Clone(e.Regrade.Regrade.Replaces)
	}
	for _, old := range older {
		w.Regrade.Replaces = append(w.Regrade.Replaces, old.Fingerprint)
		if c.Submission.System() != download.Plain {
			continue
		}
		w.Receipt = old.Receipt
		w.Regrade.ReceiptOf = old.Fingerprint
		if old.Regrade != nil {
			w.Regrade.ReceiptOf = old.Regrade.ReceiptOf
		}
	}
	l.Submissions = append(slices.DeleteFunc(l.Submissions, func(other *Submission) bool { return other == e.Regrade }), &w)
	return &w
}

// SettleRegrades is for a class whose ledger has a new download. A regrade stays until that has newer work.
func (c *Class) SettleRegrades() (notes []string) {
	var kept []*Submission
	for _, e := range c.Entries {
		if e.Regrade == nil {
			continue
		}
		w, r := e.Regrade, e.Regrade.Regrade
		var newer, same bool
		for _, handed := range e.Handed {
			if r.ReceiptOf == handed.Fingerprint {
				w.Receipt = handed.Receipt
			}
			same = handed.Fingerprint == w.Fingerprint
			newer = newer || (!same && !slices.Contains(r.Replaces, handed.Fingerprint))
		}

		hasCaughtUp := same && len(e.Handed) == 1 && r.Settings.IsZero()
		switch {
		case hasCaughtUp:
		case len(e.Handed) > 0 && slices.ContainsFunc(r.Replaces, isVersion1Fingerprint):
			kept = append(kept, w) // SettleVersion1 decides, once the download is examined.
		case newer:
			notes = append(notes, replacedNote(e))
		default:
			kept = append(kept, w)
			notes = append(notes, keptNote(e))
		}
	}
	c.ledger.Submissions = slices.DeleteFunc(c.ledger.Submissions, func(w *Submission) bool {
		return w.Regrade != nil && !slices.Contains(kept, w)
	})
	return notes
}

func keptNote(e *Entry) string {
	return fmt.Sprintf("%s keeps your regrade, until the download has newer work from them.", e)
}

func replacedNote(e *Entry) string {
	return fmt.Sprintf("The download has newer work from %s, which replaces your regrade.", e)
}
