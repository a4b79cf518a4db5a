package judge

import (
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

// String writes the report for the player's author, as nimarena check prints it.
func (r *Report) String() string {
	var b strings.Builder
	scope := "all " + prose.Count(r.Positions, "position")
	if r.Sampled {
		scope = "a sample of " + prose.Count(r.Positions, "position") + ", with the small endgames,"
	} else if r.Unasked > 0 {
		scope = prose.Count(r.Positions, "position")
	}
	fmt.Fprintf(&b, "%s at %v\n", r.Name, r.Rules)
	if r.OutOfTime {
		fmt.Fprintf(&b, "Checked on %s within %s. Seed %d.\n", scope, prose.Piles(r.Piles), r.Seed)
		b.WriteString("Its moves are so slow that time ran out, so this result is partial.\n")
	} else if r.Unasked > 0 {
		fmt.Fprintf(&b, "Checked on %s within %s. Seed %d.\nIt kept failing to answer, so %s more were not asked, "+
			"and count as wrong.\n", scope, prose.Piles(r.Piles), r.Seed, prose.Number(r.Unasked))
	} else {
		fmt.Fprintf(&b, "Checked on %s within %s, %s each. Seed %d.\n", scope, prose.Piles(r.Piles),
			prose.Count(r.Repeats, "time"), r.Seed)
	}
	fmt.Fprintf(&b, "\nLegality:  legal in %s of %s\n", prose.Number(r.Legal), prose.Count(r.Positions, "position"))
	if r.Accuracy != nil {
		fmt.Fprintf(&b, "Accuracy:  %s, a winning move in %s of %s\n", prose.Percent(*r.Accuracy),
			prose.Number(r.Correct), prose.Count(r.WinningPositions, "winning position"))
	} else {
		b.WriteString("Accuracy:  no winning position was asked\n")
	}
	fmt.Fprintf(&b, "vs Random: %v\n", r.VsRandom)
	if !r.Deterministic {
		b.WriteString("Its answers vary, and a position counts as right only if every answer was.\n")
	}
	if r.Flawless() && !r.OutOfTime {
		fmt.Fprintf(&b, "\nFlawless: every move was legal and no win was let go, in %s.\n",
			prose.Count(r.Positions, "position"))
	}
	f := r.FirstFault
	if f != nil {
		fmt.Fprintf(&b, "\nSmallest position with a fault: %s\n%s\n", prose.Piles(f.State),
			prose.Indent(r.faultText(), "  "))
	}
	m := r.FirstMistake
	if m != nil {
		fmt.Fprintf(&b, "\nSmallest position with a mistake: %s\n%s\n", prose.Piles(m.State),
			prose.Indent(r.mistakeText(), "  "))
	}
	for _, d := range r.Diagnoses {
		fmt.Fprintf(&b, "\nDiagnosis: %s\n%s\n", d.Kind, prose.Indent(prose.Wrap(d.Text, 78), "  "))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "\n%s\n", prose.Wrap("Note: "+note, 80))
	}
	return b.String()
}

// String gives the figures and says how they were got. It accepts a nil v.
func (v *VsRandom) String() string {
	switch {
	case v == nil:
		return "not measured, since the games would take too long"
	case v.AtLeast:
		return fmt.Sprintf("wins at least %s moving first, %s moving second\n           (computed with each "+
			"unasked position as a loss)", prose.Percent(v.First), prose.Percent(v.Second))
	case v.Exact:
		return fmt.Sprintf("wins %s moving first, %s moving second (computed exactly)", prose.Percent(v.First),
			prose.Percent(v.Second))
	}
	rate := func(rate float64, ci *[2]float64) string {
		if ci == nil {
			return prose.Percent(rate)
		}
		return fmt.Sprintf("%s (%s to %s)", prose.Percent(rate), prose.Percent(ci[0]), prose.Percent(ci[1]))
	}
	return fmt.Sprintf("wins %s moving first, %s moving second\n           (estimated from %s, with 95%% intervals)",
		rate(v.First, v.FirstCI), rate(v.Second, v.SecondCI), prose.Count(v.Games, "game"))
}

func (r *Report) faultText() string {
	f := r.FirstFault
	did := map[tournament.ForfeitKind]string{
		tournament.Illegal: "Its answer is illegal", tournament.Crash: "It crashed", tournament.Timeout: "It timed out",
	}[f.Kind]
	if f.Answer != nil {
		did = "It answered " + prose.Piles(f.Answer) + ", which is illegal"
	}
	s := fmt.Sprintf("%s\n%s: %s\n", explain.Board(f.State), did, f.Reason)
	m, wins := explain.Best(r.Rules, f.State)
	if wins {
		s += "What wins: " + explain.Move(f.State, m) + ".\n"
	} else {
		for m := range r.Rules.Moves(f.State) {
			s += "No move wins here, but any legal one will do: " + explain.Move(f.State, m) + ".\n"
			break
		}
	}
	if f.Output != "" {
		s += "Its last output:\n" + prose.Indent(f.Output, "  > ")
	}
	return s
}

func (r *Report) mistakeText() string {
	m := r.FirstMistake
	played, _ := r.Rules.Check(m.State, m.Played)
	best, _ := explain.Best(r.Rules, m.State)
	others := ""
	n := len(r.Rules.WinningMoves(m.State))
	if n > 1 {
		others = fmt.Sprintf(" (one of %d winning moves)", n)
	}
	return fmt.Sprintf("%s\nIt played: %s. The opponent can now force a win.\nWhat wins: %s%s.\n%s",
		explain.Board(m.State), explain.Move(m.State, played), explain.Move(m.State, best), others, m.Why)
}
