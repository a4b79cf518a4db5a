package judge

import (
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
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
	switch {
	case r.OutOfTime:
		fmt.Fprintf(&b, "Checked on %s within %s. Seed %d.\n", scope, prose.Piles(r.Piles), r.Seed)
		b.WriteString("Its moves are so slow that time ran out, so this result is partial.\n")
	case r.Unasked > 0:
		fmt.Fprintf(&b, "Checked on %s within %s. Seed %d.\nIt kept failing to answer, so %s more were not asked, "+
			"and count as wrong.\n", scope, prose.Piles(r.Piles), r.Seed, prose.Number(r.Unasked))
	default:
		fmt.Fprintf(&b, "Checked on %s within %s, %s each. Seed %d.\n", scope, prose.Piles(r.Piles),
			prose.Count(r.Repeats, "time"), r.Seed)
	}
	b.WriteString("\n" + r.Figures())
	if r.LosingLine != nil {
		fmt.Fprintf(&b, "Sure wins: %s of the %s are won whatever the opponent does\n",
			prose.Number(*r.SureWins), prose.Count(r.WinningPositions, "winning position"))
	}
	if r.Against != nil {
		fmt.Fprintf(&b, "\n%v", r.Against)
	}
	if r.Flawless() && !r.OutOfTime {
		fmt.Fprintf(&b, "\nFlawless: every move was legal and no win was let go, in %s.\n",
			prose.Count(r.Positions, "position"))
	}
	f := r.FirstFault
	if f != nil {
		fmt.Fprintf(&b, "\nSmallest position with a fault: %s\n%s\n", prose.Piles(f.State),
			prose.Indent(f.Describe(r.Rules), "  "))
	}
	m := r.FirstMistake
	if m != nil {
		fmt.Fprintf(&b, "\nSmallest position with a mistake: %s\n%s\n", prose.Piles(m.State),
			prose.Indent(m.Describe(r.Rules), "  "))
	}
	if r.LosingLine != nil {
		fmt.Fprintf(&b, "\nHow to beat it from a position that it should win:\n%s\n",
			prose.Indent(r.LosingLine.String(), "  "))
	}
	for _, d := range r.Diagnoses {
		fmt.Fprintf(&b, "\nDiagnosis: %s\n%s\n", d.Kind, prose.Indent(prose.Wrap(d.Text, 78), "  "))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "\n%s\n", prose.Wrap("Note: "+note, 80))
	}
	return b.String()
}

// Figures gives the legality, the accuracy and the win rate, as whole lines.
func (r *Report) Figures() string {
	return fmt.Sprintf("Legality:  legal in %s of %s\nAccuracy:  %s\nvs Random: %v\n",
		prose.Number(r.Legal), prose.Count(r.Positions, "position"), r.accuracyText(), r.VsRandom)
}

// accuracyText leads with the share of answers for a player that rolls dice.
func (r *Report) accuracyText() string {
	if r.Accuracy == nil {
		return "no winning position was asked"
	}
	counts := prose.Number(r.Correct) + " of " + prose.Count(r.WinningPositions, "winning position")
	if r.Deterministic || r.AnswerAccuracy == nil {
		return prose.Percent(*r.Accuracy) + ", a winning move in " + counts
	}
	return fmt.Sprintf("%s of its answers in winning positions win\n           (its answers vary; every one won in %s)",
		prose.Percent(*r.AnswerAccuracy), counts)
}

// String shows the line move by move, or only its start if it is long.
func (l *Line) String() string {
	const mostShown = 12
	text := "From " + prose.Piles(l.States[0]) + ":"
	for i, state := range l.States[1:min(len(l.States), mostShown+1)] {
		text += "\n" + []string{"it leaves ", "you leave "}[i%2] + prose.Piles(state)
	}
	if len(l.States) > mostShown+1 {
		text += "\n…"
	}
	if l.Forfeits {
		return text + "\nand it has no legal answer."
	}
	return text + "\nand it has lost."
}

// String says what was fixed and what broke.
func (c *Comparison) String() string {
	part := func(n int, smallest []int) string {
		if n == 0 {
			return "nothing"
		}
		return prose.Count(n, "position") + "; the smallest is " + prose.Piles(smallest)
	}
	text := fmt.Sprintf("Against %s:\n  Fixed: %s\n  Broke: %s\n",
		c.Old, part(c.Fixed, c.SmallestFixed), part(c.Broken, c.SmallestBroken))
	if c.Varies {
		text += "  Their answers vary, so some of this may be luck.\n"
	}
	return text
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

// Describe draws the position, and says what the player did and what it could have done.
func (f *Fault) Describe(rules nim.Rules) string {
	did := map[tournament.ForfeitKind]string{
		tournament.Illegal: "Its answer is illegal", tournament.Crash: "It crashed", tournament.Timeout: "It timed out",
	}[f.Kind]
	if f.Answer != nil {
		did = "It answered " + prose.Piles(f.Answer) + ", which is illegal"
	}
	s := fmt.Sprintf("%s\n%s: %s\n", explain.Board(f.State), did, f.Reason)
	m, wins := explain.Best(rules, f.State)
	if wins {
		s += "What wins: " + explain.Move(f.State, m) + ".\n"
	} else {
		for m := range rules.Moves(f.State) {
			s += "No move wins here, but any legal one will do: " + explain.Move(f.State, m) + ".\n"
			break
		}
	}
	if f.Output != "" {
		s += "Its last output:\n" + prose.Indent(f.Output, "  > ")
	}
	return s
}

// Describe draws the position, and says what the player did, what wins and why.
func (m *Mistake) Describe(rules nim.Rules) string {
	played, _ := rules.Check(m.State, m.Played)
	best, _ := explain.Best(rules, m.State)
	others := ""
	n := len(rules.WinningMoves(m.State))
	if n > 1 {
		others = fmt.Sprintf(" (one of %d winning moves)", n)
	}
	outcome := "The opponent can now force a win."
	if nim.IsEmpty(m.Played) {
		outcome = "It took the last stick, and so lost."
	}
	return fmt.Sprintf("%s\nIt played: %s. %s\nWhat wins: %s%s.\n%s",
		explain.Board(m.State), explain.Move(m.State, played), outcome, explain.Move(m.State, best), others, m.Why)
}
