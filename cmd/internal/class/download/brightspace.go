package download

import (
	"regexp"
	"time"
)

// The time has no colon, as in "Sep 24, 2024 926 PM".
var brightspaceEntry = regexp.MustCompile(
	`^(\d+)-\d+ ?- ?(.+?) ?- ?([A-Z][a-z]{2} \d\d?, \d{4} \d\d?)[_:]?(\d\d)[\s\pZ]?([AP]M)(?: ?- ?(.+))?$`)

func readBrightspace(l listing) (map[string]claim, error) {
	claims := map[string]claim{}
	for _, e := range l.entries {
		m := brightspaceEntry.FindStringSubmatch(e.Name())
		if m == nil {
			continue
		}
		when, err := time.Parse("Jan 2, 2006 3:04PM", m[3]+":"+m[4]+m[5])
		if err == nil {
			claims[e.Name()] = claim{
				key: m[1] + "/" + m[2], people: []Person{{Name: m[2], ID: m[1]}},
				attempt: when.Format(time.DateTime), name: fileName(e, m[6]),
			}
		}
	}
	if len(claims) > 0 {
		claims["index.html"] = claim{ignored: true}
	}
	return claims, nil
}
