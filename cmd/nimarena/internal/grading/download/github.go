package download

import "strings"

// readGitHub reads SLUG-submissions, which holds a clone called SLUG-LOGIN for each student.
func readGitHub(l listing) (claims []claim, err error) {
	slug, named := strings.CutSuffix(l.name, "-submissions")
	for _, e := range l.entries {
		login, hasSlug := strings.CutPrefix(e.Name(), slug+"-")
		if e.IsDir() && (named && hasSlug || l.certain && !l.OrPlain) {
			sender := Sender("github", login, login, "")
			sender.Aliases = []string{e.Name()}
			claims = append(claims, newClaim(e, "", sender))
		}
	}
	return claims, nil
}
