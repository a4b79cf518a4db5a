package download

import (
	"regexp"
	"strings"
)

// An entry is one file of an attempt, or with no name of its own the receipt for it.
var blackboardEntry = regexp.MustCompile(`^(.+_.+)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$`)

func readBlackboard(l listing) (map[string]claim, error) {
	claims := map[string]claim{}
	assignment := ""
	for _, e := range l.entries {
		m := blackboardEntry.FindStringSubmatch(e.Name())
		if m == nil {
			continue
		}
		claims[e.Name()] = claim{key: m[1], attempt: m[2], name: fileName(e, m[3]), typed: m[3] == ""}
		// Both the assignment and a user name may have an underscore, so take what all have in common.
		own := m[1][:strings.LastIndex(m[1], "_")+1]
		if len(claims) == 1 {
			assignment = own
		}
		for !strings.HasPrefix(own, assignment) {
			assignment = assignment[:strings.LastIndex(assignment[:len(assignment)-1], "_")+1]
		}
	}
	for name, c := range claims {
		user := strings.TrimPrefix(c.key, assignment)
		c.people = []Person{{Name: user, ID: user}}
		claims[name] = c
	}
	return claims, nil
}
