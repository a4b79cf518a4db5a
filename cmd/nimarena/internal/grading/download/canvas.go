package download

import (
	"cmp"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
)

var (
	// canvasFile matches name_LATE_user_attachment_file. If three numbers follow each other, a
	// short first one is the end of a group's name, as in team_1.
	canvasFile      = regexp.MustCompile(`^([\pL\pM\pN_]*?(?:_\d\d?)?)(_LATE|_late)?_([1-9]\d*)_([1-9]\d*)_(.+)$`)
	canvasTyped     = regexp.MustCompile(`^([\pL\pM\pN_]*?)(_LATE|_late)?_([1-9]\d*)_()((?:text|link)\.html)$`)
	canvasQuiz      = regexp.MustCompile(`^([\pL\pM_-]*)()(\d+)_question_\d+_(\d+)_(.+)$`)
	canvasAnonymous = regexp.MustCompile(`^(LATE_)?(anon_[[:alnum:]]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	// canvasSuffix is what Canvas puts before the extensions of a name that it has seen before.
	canvasSuffix = regexp.MustCompile(`-(\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[[:alnum:]]+)*)$`)
)

// readCanvas claims the files that Canvas has named. A name such as hw_3_1001_ann.py only looks
// like one of Canvas's, so the download as a whole has to look like Canvas's too.
func readCanvas(l listing) (claims []claim, err error) {
	names, ids := map[string]bool{}, map[StudentID]bool{}
	fileByAttachment := map[string]string{}
	others := 0           // the folders and code with other names; a stray note does not count
	reusesNumber := false // whether two different files have the same attachment number

	for _, e := range l.entries {
		c, attachment := parseCanvas(e)
		if c.Senders == nil || e.IsDir() {
			if e.IsDir() || isCode(e.Name()) {
				others++
			}
			continue
		}

		claims = append(claims, c)
		names[c.Senders[0].Name] = true
		ids[c.Senders[0].ID] = true
		if attachment != "" {
			// Partners may each have the same file, under the same number.
			reusesNumber = reusesNumber || cmp.Or(fileByAttachment[attachment], c.name) != c.name
			fileByAttachment[attachment] = c.name
		}
	}

	looksLikeCanvas := min(len(names), len(ids)) > others+1 && !reusesNumber
	if l.isNamedSystem || looksLikeCanvas {
		return claims, nil
	}
	return l.safeCanvasClaims(claims, others > 0), nil
}

// safeCanvasClaims is for a download that may not be from Canvas. It drops each claim that could
// merge the bots of several students, or give a file to a classmate who has the same number.
func (l listing) safeCanvasClaims(claims []claim, hasOtherEntries bool) []claim {
	sources, bots := map[StudentID]int{}, map[StudentID]int{}
	for _, c := range claims {
		if !isCode(c.name) {
			continue
		}
		sources[c.Senders[0].ID]++
		names := earlierNames(c.name)
		if submission.IsCalled(names[len(names)-1], l.Entry) {
			bots[c.Senders[0].ID]++
		}
	}

	return slices.DeleteFunc(claims, func(c claim) bool {
		sender := c.Senders[0]
		hasClassmatesID := hasOtherEntries && l.Known.Fitting(string(sender.ID)) != nil
		mayBeSeveralStudents := sources[sender.ID] > 1 && bots[sender.ID] != 1
		return !l.knows(sender) && (hasClassmatesID || mayBeSeveralStudents)
	})
}

// knows reports whether the class has somebody with both a sender's ID and their name.
func (l listing) knows(sender Student) bool {
	return slices.ContainsFunc(l.Known.WithID(sender.ID), func(s *Student) bool {
		return sender.IsCalled(s.Name) || sender.IsCalled(s.Group) || slices.ContainsFunc(s.Aliases, sender.IsCalled)
	})
}

// parseCanvas reads one file name, and returns its claim and Canvas's number for the attachment.
// The claim has no sender if the name is not one of Canvas's.
func parseCanvas(e fs.DirEntry) (c claim, attachment string) {
	m := canvasAnonymous.FindStringSubmatch(e.Name())
	if m != nil {
		c = newClaim(e, m[4]+m[5], Sender(Canvas, m[2], "", "")) // The gradebook does not have this id.
		c.Late = m[1] != ""
		attachment = m[3]
	}

	for _, pattern := range []*regexp.Regexp{canvasQuiz, canvasTyped, canvasFile} {
		m := pattern.FindStringSubmatch(e.Name())
		if m != nil && c.Senders == nil {
			c = newClaim(e, m[5], Sender(Canvas, m[1], m[3], ""))
			c.Late = m[2] != ""
			attachment = m[4]
		}
	}

	c.typed = attachment == ""
	if !c.typed && !canvasQuiz.MatchString(e.Name()) {
		c.Upload = strings.TrimSuffix(e.Name(), c.name) + "feedback.txt"
	}
	return c, attachment
}

// earlierNames returns a name, and each that Canvas could have made it from, the shortest last.
func earlierNames(name string) []string {
	names := []string{name}
	for canvasSuffix.MatchString(name) {
		name = canvasSuffix.ReplaceAllString(name, "$2")
		names = append(names, name)
	}
	return names
}
