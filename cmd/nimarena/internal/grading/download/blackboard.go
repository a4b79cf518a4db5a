package download

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/student"
)

// An entry is one file of an attempt, or with no name of its own the receipt for it.
var blackboardEntry = regexp.MustCompile(`^((.+_).+)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$`)

func readBlackboard(l listing) (claims []claim, err error) {
	var owners []string
	assignment := ""
	for _, e := range l.entries {
		m := blackboardEntry.FindStringSubmatch(e.Name())
		if m == nil {
			continue
		}
		c := newClaim(e, m[4])
		c.At, err = time.Parse("2006-01-02-15-04-05", m[3])
		if err != nil {
			continue
		}
		c.NoZone = true
		c.typed = m[4] == ""
		claims = append(claims, c)
		owners = append(owners, m[1])
		// Both the assignment and a user name may have an underscore, so take what all have in common.
		if len(claims) == 1 {
			assignment = m[2]
		}
		for !strings.HasPrefix(m[2], assignment) {
			assignment = lessLastPart(assignment)
		}
	}
	assignment = l.bestCut(assignment, owners)
	for i, c := range claims {
		user := strings.TrimPrefix(owners[i], assignment)
		claims[i].Senders = []student.Student{Sender("blackboard", user, user, "")}
		// The receipt has the text that was typed in, which is the work only if no file came with it.
		claims[i].ignored = c.typed && slices.ContainsFunc(claims, func(other claim) bool {
			return strings.HasPrefix(other.path, strings.TrimSuffix(c.path, ".txt")+"_")
		})
	}
	return claims, nil
}

// lessLastPart makes HW_ of HW_1_.
func lessLastPart(prefix string) string {
	return prefix[:strings.LastIndex(prefix[:len(prefix)-1], "_")+1]
}

// bestCut shortens a common prefix that has the start of the user names, if more of those are then known.
func (l listing) bestCut(prefix string, owners []string) string {
	best, most := prefix, 1
	for ; prefix != ""; prefix = lessLastPart(prefix) {
		known := 0
		for _, owner := range owners {
			if l.Known.Fitting(strings.TrimPrefix(owner, prefix)) != nil {
				known++
			}
		}
		if known >= most {
			best = prefix
			most = known
		}
	}
	return best
}
