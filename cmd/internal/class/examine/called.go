package examine

import (
	"fmt"

	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Called says how a bot that made a fault was called: that may have been the wrong way.
func Called(d external.Details, r *judge.Report) (notes []string) {
	if d.Call != "" && len(d.Guesses) == 0 && 2*r.Legal <= r.Positions {
		notes = append(notes, fmt.Sprintf("For each move, nimarena called %s and read the answer as %s. "+
			"If that is wrong, change it with --call and --answer.", d.Call, d.Answer))
	}
	if r.FirstFault != nil && r.FirstFault.Answer != nil && d.Answer != "piles" && d.Answer != "changed" {
		notes = append(notes, "The bot gives a "+d.Answer+". Its answer is shown as the piles that this would leave.")
	}
	return notes
}
