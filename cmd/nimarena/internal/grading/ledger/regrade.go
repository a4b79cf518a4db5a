package ledger

import (
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// A Regrade says that a submission counts for one student, in place of the one in the download.
type Regrade struct {
	For download.Student `json:"for"`
	// AsSent says that For is a sender, whom a gradebook or a roster may link to other students.
	AsSent bool `json:"as_sent,omitempty"`
	// Settings are those that differ from the class's.
	Settings settings.Settings `json:"flags,omitzero"`
	// Replaces has the fingerprints of the student's older submissions.
	Replaces []string `json:"replaces,omitempty"`
	// ReceiptOf is the fingerprint of the submission from which this one takes its lateness and its
	// name for feedback.
	ReceiptOf string `json:"receipt_of"`
	Remark    string `json:"remark,omitempty"`
}

// A Choice is a submission that is to be graded again for one student.
type Choice struct {
	entry      *Entry
	Submission *Submission
}

// A Joiner makes a class of a ledger, with the run's gradebook and roster.
type Joiner func(*Ledger) (*Class, error)

// Choose finds each named student's submission among those that a later download or a plain folder offers.
func (l *Ledger) Choose(names []string, offered []*Submission, join Joiner) ([]Choice, error) {
	c, err := l.classWith(offered, join)
	if err != nil {
		return nil, err
	}
	entries, err := c.findAll(names)
	if err != nil {
		return nil, err
	}

	var choices []Choice
	for _, e := range entries {
		s, err := e.submissionAmong(offered)
		if err != nil {
			return nil, err
		}

		isRival := func(other Choice) bool { return other.Submission == s && !other.entry.worksWith(e) }
		if slices.ContainsFunc(choices, isRival) {
			return nil, fmt.Errorf("%s could belong to %s or to a classmate: rename it to the student's id",
				s.Senders[0].Name, e)
		}
		choices = append(choices, Choice{e, s})
	}
	return choices, nil
}

// classWith returns the class as it would be with the offered submissions too. A plain file or
// folder that is called after a student is left out, as it would make a second student of them.
func (l *Ledger) classWith(offered []*Submission, join Joiner) (*Class, error) {
	c, err := join(l)
	if err != nil {
		return nil, err
	}

	wider := *l
	wider.Submissions = slices.Clone(l.Submissions)
	for _, s := range offered {
		if !slices.ContainsFunc(c.Entries, s.isCalledAfter) {
			wider.Submissions = append(wider.Submissions, s)
		}
	}
	return join(&wider)
}

// findAll returns the students whom the names mean, each of them once.
func (c *Class) findAll(names []string) ([]*Entry, error) {
	var entries []*Entry
	for _, name := range names {
		found, err := c.Find(name)
		if err != nil {
			return nil, err
		}
		if found == nil {
			return nil, fmt.Errorf("nobody is called %.80q: give an ID or a name from %s", name, GradesName)
		}

		for _, e := range found {
			if !slices.Contains(entries, e) {
				entries = append(entries, e)
			}
		}
	}
	return entries, nil
}

// worksWith reports whether two entries are one student, or handed in together.
func (e *Entry) worksWith(other *Entry) bool {
	isShared := func(s *Submission) bool { return slices.Contains(other.Downloaded, s) }
	return e == other || slices.ContainsFunc(e.Downloaded, isShared)
}

// isCalledAfter reports whether a plain file or folder has the name of a student or of their team.
func (s *Submission) isCalledAfter(e *Entry) bool {
	if s.System() != download.Plain {
		return false
	}
	fits := func(name string) bool { return e.Fits(name) || name == e.team.Name }
	return slices.ContainsFunc(s.Senders[0].Logins, fits)
}

// sharesOnlyANumber reports whether a later download has the student's Moodle number under another
// name. Moodle numbers the participants and teams of each assignment anew, so that submission is
// somebody else's. With a worksheet, the gradebook checks this.
func (e *Entry) sharesOnlyANumber(s *Submission) bool {
	sender := s.Senders[0]
	return s.System() == download.Moodle && e.line == nil && sender.ID == e.shownAs.ID &&
		download.Letters(sender.Name) != download.Letters(e.shownAs.Name)
}

// IsNamedIn reports whether the name of a file or a folder shows that it belongs to one of the
// named students.
func (c *Class) IsNamedIn(names []string, s *Submission) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		found, _ := c.Find(name) // Choose reports a name that fits several.
		return slices.ContainsFunc(found, func(e *Entry) bool { return s.isCalledAfter(e) || e.Is(&s.Senders[0]) })
	})
}

// submissionAmong returns the student's submission among those that are offered.
func (e *Entry) submissionAmong(offered []*Submission) (*Submission, error) {
	own := slices.DeleteFunc(slices.Clone(offered), func(s *Submission) bool {
		isTheirs := slices.Contains(e.Downloaded, s) || s.isCalledAfter(e)
		return !isTheirs || e.sharesOnlyANumber(s)
	})

	exact := slices.DeleteFunc(slices.Clone(own), func(s *Submission) bool { return !e.Has(s.Senders[0].ID) })
	if len(exact) == 1 {
		own = exact
	}

	if len(own) != 1 {
		return nil, fmt.Errorf("the download has %d submissions from %s: "+
			"give a download that has just one, or put their work in a folder called %q", len(own), e, e.Label)
	}
	return own[0], nil
}

// Regrade makes a chosen submission, once it is unpacked, count for its student.
// It changes nothing else about the student.
func (l *Ledger) Regrade(c Choice, own settings.Settings) *Submission {
	e := c.entry
	s := *c.Submission
	s.Regrade = &Regrade{For: e.shownAs, AsSent: e.isSender, Settings: own, ReceiptOf: s.Fingerprint}

	isOnlyOffered := func(other *Submission) bool { return !slices.Contains(l.Submissions, other) }
	older := slices.DeleteFunc(slices.Clone(e.Downloaded), isOnlyOffered)
	if e.Regrade != nil {
		older = append(older, e.Regrade)
		s.Regrade.Replaces = slices.Clone(e.Regrade.Regrade.Replaces)
	}
	for _, old := range older {
		s.Regrade.Replaces = append(s.Regrade.Replaces, old.Fingerprint)
	}

	// Plain files, such as those that came by mail, keep the receipt of what they replace.
	if s.System() == download.Plain && len(older) > 0 {
		latest := older[len(older)-1]
		s.Receipt = latest.Receipt
		s.Regrade.ReceiptOf = latest.Fingerprint
		if latest.Regrade != nil {
			s.Regrade.ReceiptOf = latest.Regrade.ReceiptOf
		}
	}

	l.Submissions = slices.DeleteFunc(l.Submissions, func(other *Submission) bool { return other == e.Regrade })
	l.Submissions = append(l.Submissions, &s)
	return &s
}

// SettleRegrades decides which regrades still count, in a class whose ledger has a new download. A
// regrade counts until the download has a newer submission from its student.
func (c *Class) SettleRegrades() (notes []string) {
	var kept []*Submission
	for _, e := range c.Entries {
		if e.Regrade == nil {
			continue
		}

		regraded, regrade := e.Regrade, e.Regrade.Regrade
		for _, s := range e.Downloaded {
			if s.Fingerprint == regrade.ReceiptOf {
				regraded.Receipt = s.Receipt
			}
		}

		isNewer := func(s *Submission) bool {
			return s.Fingerprint != regraded.Fingerprint && !slices.Contains(regrade.Replaces, s.Fingerprint)
		}
		hasSameFiles := len(e.Downloaded) == 1 && e.Downloaded[0].Fingerprint == regraded.Fingerprint
		switch {
		case hasSameFiles && regrade.Settings.IsZero():
			// The download gives the same results, so the regrade is not needed any more.
		case len(e.Downloaded) > 0 && slices.ContainsFunc(regrade.Replaces, isVersion1Fingerprint):
			kept = append(kept, regraded) // SettleVersion1 decides, once the download is examined.
		case slices.ContainsFunc(e.Downloaded, isNewer):
			notes = append(notes, replacedNote(e))
		default:
			kept = append(kept, regraded)
			notes = append(notes, keptNote(e))
		}
	}

	c.ledger.Submissions = slices.DeleteFunc(c.ledger.Submissions, func(regraded *Submission) bool {
		return regraded.Regrade != nil && !slices.Contains(kept, regraded)
	})
	return notes
}

func keptNote(e *Entry) string {
	return fmt.Sprintf("%s keeps your regrade, until a download has a newer submission from them.", e)
}

func replacedNote(e *Entry) string {
	return fmt.Sprintf("The download has a newer submission from %s, which replaces your regrade.", e)
}
