package download

import (
	"regexp"
	"strings"
)

// In a team's download the name and the number are the group's, and the default group has no number.
var moodleEntry = regexp.MustCompile(`^([^_]*|.*?)(?:_(\d+))?_assignsubmission_([a-z]+)_?(.*)$`)

func readMoodle(l listing) (claims []claim, err error) {
	for _, e := range l.entries {
		m := moodleEntry.FindStringSubmatch(e.Name())
		if m == nil {
			continue
		}
		c := newClaim(e, m[4], Sender(Moodle, m[1], m[2], ""))
		c.typed = m[3] != "file"
		c.Upload = MoodleUpload(m[1], m[2])
		claims = append(claims, c)
	}
	return claims, nil
}

// MoodleUpload returns a path for feedback that every version of Moodle reads, or nothing
// if there is no number. The number has to be its second part.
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
