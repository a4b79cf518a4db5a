package lineup

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/players/external"
)

func TestAPublicNameTellsOfNobody(t *testing.T) {
	own := Spec{Label: "leeann", Source: external.Source{Path: "work/homework.py"}}
	all := []Spec{own, {Label: "Wu, Diana"}}
	assert.Equal(t, "Stick Wizard", publicName("Stick Wizard", own, all))
	for _, name := range []string{"Ann's bot", "AnnLee", "homework", "bot 20261", "Better than Diana"} {
		assert.Empty(t, publicName(name, own, all), name)
	}
}
