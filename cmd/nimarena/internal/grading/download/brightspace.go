package download

import (
	"regexp"
	"strings"
	"time"
)

// brightspaceEntry matches a folder or a file from Brightspace. The date follows the site's locale,
// and the time has no colon, as in "Sep 24, 2024 926 PM".
var brightspaceEntry = regexp.MustCompile(`^(\d+)-\d+ ?- ?(.+?) ?- ?` +
	`(\pL+\.? \d\d?,? \d{4}|\d\d?\.? \pL+[.,]* \d{4}|\d{4}-\d\d-\d\d),? ` +
	`(\d\d?)[_:.h]?(\d\d)(?:[\s\pZ]?([AaPp])\.?[Mm]\.?)?(?: ?- ?(.+))?$`)

func readBrightspace(l listing) (claims []claim, err error) {
	for _, e := range l.entries {
		m := brightspaceEntry.FindStringSubmatch(e.Name())
		if m == nil {
			continue
		}

		id, student, file := m[1], m[2], m[7]
		date, clock, amOrPM := m[3], m[4]+":"+m[5], m[6]

		c := newClaim(e, file, Sender("brightspace", student, id, ""))
		c.At = brightspaceTime(date, clock, amOrPM)
		c.NoZone = true
		claims = append(claims, c)
	}

	if len(claims) > 0 {
		claims = append(claims, claim{path: "index.html", ignored: true})
	}
	return claims, nil
}

var monthName = regexp.MustCompile(`(\pL{3})\pL*`)

// brightspaceTime parses the time in an entry's name. It returns the zero time if the month is not
// in English.
func brightspaceTime(date, clock, amOrPM string) time.Time {
	date = strings.NewReplacer(".", "", ",", "").Replace(monthName.ReplaceAllString(date, "$1"))
	clockLayout := " 15:04"
	if amOrPM != "" {
		clockLayout = " 3:04PM"
		clock += strings.ToUpper(amOrPM) + "M"
	}

	for _, layout := range []string{"Jan 2 2006", "2 Jan 2006", time.DateOnly} {
		at, err := time.Parse(layout+clockLayout, date+" "+clock)
		if err == nil {
			return at
		}
	}
	return time.Time{}
}
