package download

import (
	"regexp"
	"strings"
)

// moodleEntry matches a folder or a file from Moodle. For a team, the name and the number are the
// group's. Moodle's default group has no number.
var moodleEntry = regexp.MustCompile(`^([^_]*|.*?)(?:_(\d+))?_assignsubmission_([a-z]+)_?(.*)$`)

func readMoodle(l listing) (claims []claim, err error) {
	for _, e := range l.entries {
		m := moodleEntry.FindStringSubmatch(e.Name())
		if m == nil {
			continue
		}

		name, number, kind, file := m[1], m[2], m[3], m[4]

		c := newClaim(e, file, Sender(Moodle, name, number, ""))
		c.typed = kind != "file"
		c.Upload = MoodleUpload(name, number)
		claims = append(claims, c)
	}
	return claims, nil
}

// MoodleUpload returns a path for feedback that every version of Moodle reads, or nothing if there
// is no number. Moodle expects the number after the first underscore, so the name may have none.
func MoodleUpload(name, number string) string {
	if number == "" {
		return ""
	}
	name = strings.TrimSpace(notInName.ReplaceAllString(name, " "))
	if name == "" {
		name = "Participant"
	}
	return name + "_" + number + "_assignsubmission_file_/feedback.txt"
}

var notInName = regexp.MustCompile(`[^\pL\pM\pN]+`)
