package download

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// blackboardEntry matches one file of an attempt. A match with no file name is Blackboard's receipt
// for the attempt. The first group is the owner: the assignment's title, an underscore and a user
// name.
var blackboardEntry = regexp.MustCompile(`^(.+_.+)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$`)

func readBlackboard(l listing) ([]claim, error) {
	var claims []claim
	var owners []string // the owner of each claim
	hasFiles := map[string]bool{}
	for _, e := range l.entries {
		m := blackboardEntry.FindStringSubmatch(e.Name())
		if m == nil {
			continue
		}

		owner, stamp, name := m[1], m[2], m[3]
		at, err := time.Parse("2006-01-02-15-04-05", stamp)
		if err != nil {
			continue
		}

		c := newClaim(e, name)
		c.At, c.NoZone = at, true
		c.typed = name == ""
		claims = append(claims, c)
		owners = append(owners, owner)
		if !c.typed {
			hasFiles[owner+"_attempt_"+stamp+".txt"] = true
		}
	}

	if claims == nil {
		return nil, nil
	}

	title := l.blackboardTitle(slices.Compact(slices.Clone(owners)))
	for i := range claims {
		c := &claims[i]
		user := strings.TrimPrefix(owners[i], title)
		c.Senders = []Student{Sender("blackboard", user, user, "")}
		c.Title = title
		// The receipt holds any text that was typed in. That text is the submission only if no file
		// came with it.
		c.ignored = c.typed && hasFiles[c.path]
	}
	return claims, nil
}

// blackboardTitle returns the assignment's title, with its underscore. Every owner begins with it.
//
// A title and a user name may both have underscores, so Nim_ann_lee is either ann_lee or lee. It
// proves little if one reading fits a known student, because the other may fit a student who is not
// known yet. If the choice could give a student a classmate's submission, the title is empty. Each
// whole owner then serves as a user name, which matches nobody.
func (l listing) blackboardTitle(owners []string) string {
	titles := possibleTitles(owners)
	if len(titles) == 0 {
		return ""
	}

	for _, title := range titles {
		if slices.Contains(l.Titles, title) {
			return title
		}
	}

	known := make([]int, len(titles))
	for i, title := range titles {
		for _, owner := range owners {
			if l.Known.Fitting(strings.TrimPrefix(owner, title)) != nil {
				known[i]++
			}
		}
	}

	maxKnown := slices.Max(known)
	best := slices.Index(known, maxKnown)
	isTied := slices.Contains(known[best+1:], maxKnown)
	switch {
	case len(titles) == 1 || maxKnown == 0:
		return titles[len(titles)-1]
	case !isTied && (maxKnown > 1 || l.KnowsAll):
		return titles[best]
	}
	return ""
}

// possibleTitles returns each text that ends in an underscore and that all owners begin with, the shortest first.
func possibleTitles(owners []string) []string {
	var titles []string
	for i, r := range owners[0] {
		title := owners[0][:i+1]
		lacksTitle := func(owner string) bool { return !strings.HasPrefix(owner, title) || owner == title }
		if r == '_' && !slices.ContainsFunc(owners, lacksTitle) {
			titles = append(titles, title)
		}
	}
	return titles
}
