package examine

import (
	"fmt"

	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Called returns notes on how a bot was called, if a wrong call may be the cause of its faults.
// Under a course file, it suggests no flags, because the student cannot change them.
func Called(d external.Details, r *judge.Report, inCourse bool) (notes []string) {
	if r.FirstFault == nil {
		return nil
	}

	mostlyFails := 2*r.Legal <= r.Positions && 2*r.Forfeits >= r.Games && r.DependsOn != judge.History
	hangs := r.FirstFault.Kind == tournament.Timeout
	givesPiles := d.Answer == "piles" && len(r.FirstFault.Answer) > 2 // Two numbers may be a row and a count.
	hasKnownCall := d.Call != "" && len(d.Guesses) == 0
	mayBeWrongCall := hasKnownCall && mostlyFails && !hangs && !givesPiles
	if mayBeWrongCall && !inCourse {
		notes = append(notes, callNote(d, r.FirstFault))
	}

	if r.FirstFault.Answer != nil && d.Answer != "piles" && d.Answer != "changed" {
		notes = append(notes, "The bot answers in the form "+d.Answer+". "+
			"The report shows the piles that its answer would leave.")
	}
	return notes
}

// callNote says how a bot was called, and which flags change the part that may have caused a fault.
func callNote(d external.Details, fault *tournament.Forfeit) string {
	if fault.Kind == tournament.Crash {
		return fmt.Sprintf("For each move, nimarena called %s. "+
			"If your function expects other arguments, change the call with --call.", d.Call)
	}
	return fmt.Sprintf("For each move, nimarena called %s and read the answer as %s. "+
		"If that is wrong, change it with --call and --answer.", d.Call, d.Answer)
}
