package download

import "strings"

// readGitHub reads SLUG-submissions, which holds a clone called SLUG-LOGIN for each student.
func readGitHub(l listing) (claims []claim, err error) {
	slug, named := strings.CutSuffix(l.name, "-submissions")
	for _, e := range l.entries {
		login, hasSlug := strings.CutPrefix(e.Name(), slug+"-")
		isNamedAsClone := named && hasSlug
		mustBeClone := l.isNamedSystem && !l.OrPlain
		if e.IsDir() && (isNamedAsClone || mustBeClone) {
			sender := Sender("github", login, login, "")
			sender.Aliases = []string{e.Name()}
			claims = append(claims, newClaim(e, "", sender))
		}
	}
	return claims, nil
}
