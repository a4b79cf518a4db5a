package download

import "strings"

// readGitHub reads SLUG-submissions, which holds a clone called SLUG-LOGIN for each student.
func readGitHub(l listing) (map[string]claim, error) {
	claims := map[string]claim{}
	slug, named := strings.CutSuffix(l.name, "-submissions")
	for _, e := range l.entries {
		login, hasSlug := strings.CutPrefix(e.Name(), slug+"-")
		if e.IsDir() && (named && hasSlug || l.certain) {
			claims[e.Name()] = claim{key: e.Name(), people: []Person{{Name: login, ID: login}}}
		}
	}
	return claims, nil
}
