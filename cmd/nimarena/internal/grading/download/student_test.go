package download

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func person(system, key, name string, logins ...string) Student {
	s := NewStudent(system, key, name)
	s.Logins = logins
	return s
}

func class() *Students {
	l := &Students{}
	l.Merge(person("canvas", "11", "Ann Lée", "0041", "ann.lee"))
	l.Merge(person("canvas", "12", "Ann Lée", "42", "ann"))
	l.Merge(person("canvas", "13", "Bo Ng", "11", "bo@u.edu"))
	return l
}

func TestANameWillDoIfItFitsExactlyOne(t *testing.T) {
	for name, want := range map[string]StudentID{"canvas:11": "canvas:11", "12": "canvas:12", "bo NG": "canvas:13", "ann": "canvas:12"} {
		s, err := class().Find(name)
		require.NoError(t, err)
		assert.Equal(t, want, s.ID, name)
	}
	for name, want := range map[string]string{
		"Ann Le\u0301e": "Ann Lée (canvas:11), Ann Lée (canvas:12)", "11": "Ann Lée (canvas:11), Bo Ng (canvas:13)",
	} {
		_, err := class().Find(name)
		assert.ErrorContains(t, err, want)
	}
}

func TestOnlyALoginThatBothHoldLinksTwoSystems(t *testing.T) {
	for want, s := range map[StudentID]Student{
		"canvas:11":    person("gradescope", "41", "A", "41"),
		"canvas:13":    person("gradescope", "x", "B", "", "BO@u.edu"),
		"gradescope:y": person("gradescope", "y", "C", "41", "bo@u.edu"),
		"github:ann":   person("github", "ann", "ann"),
		"moodle:12":    person("moodle", "12", "Ann Lée"),
		"plain:ann.wu": person("plain", "ann.wu", "ann.wu", "ann.wu"),
	} {
		l := class()
		assert.Equal(t, want, l.Merge(s).ID)
	}
}

func TestRoster(t *testing.T) {
	wizard, team := NewStudent("github", "wizard", "wizard"), NewStudent("github", "otters", "otters")
	senders := &Students{}
	senders.Insert(&wizard)
	senders.Insert(&team)
	for _, text := range []string{
		"submission,student\nwizard,canvas:11\notters,ann\notters,Bo Ng\n",
		"identifier,github_username,group_name\nann.lee,wizard,\n42,a,otters\nbo@u.edu,b,otters\nnobody,,\n",
	} {
		roster, err := ParseRoster(text)
		require.NoError(t, err)
		owners, notes, err := roster.Owners(wizard, senders, class())
		require.NoError(t, err)
		require.Len(t, owners, 1)
		assert.Empty(t, notes)
		assert.True(t, owners[0].ID == "canvas:11" && owners[0].Has(wizard.ID))
		owners, _, err = roster.Owners(team, senders, class())
		require.NoError(t, err)
		assert.Len(t, owners, 2)
	}
	roster, err := ParseRoster("submission;student\nwizard;Ann Lée\n")
	require.NoError(t, err)
	_, _, err = roster.Owners(wizard, senders, class())
	require.ErrorContains(t, err, "row 2: ")
	_, err = ParseRoster("a,b\n")
	assert.ErrorContains(t, err, "lacks the headings submission and student")
}

func FuzzRoster(f *testing.F) {
	f.Add("submission,student\nwizard,canvas:11\n")
	f.Fuzz(func(t *testing.T, text string) {
		roster, _ := ParseRoster(text)
		owners, _, _ := roster.Owners(NewStudent("github", "wizard", "wizard"), &Students{}, class())
		require.LessOrEqual(t, len(owners), strings.Count(text, "\n")+strings.Count(text, "\r"))
	})
}
