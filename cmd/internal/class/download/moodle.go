package download

import "regexp"

// In a team's download the name and the number are the group's, and the default group has no number.
var moodleEntry = regexp.MustCompile(`^([^_]*|.*?)(?:_(\d+))?_assignsubmission_([a-z]+)_?(.*)$`)

func readMoodle(l listing) (map[string]claim, error) {
	claims := map[string]claim{}
	for _, e := range l.entries {
		m := moodleEntry.FindStringSubmatch(e.Name())
		if m == nil {
			continue
		}
		c := claim{key: m[1] + "/" + m[2], people: []Person{{Name: m[1], ID: m[2]}}, name: fileName(e, m[4])}
		c.typed = m[3] != "file"
		claims[e.Name()] = c
	}
	return claims, nil
}
