package judge

import (
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// String writes the whole report for the player's author, as nimarena check prints it when asked for all.
func (r *Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s at %v, seed %d\n\n%s", r.Name, r.Rules, r.Seed, r.Figures())
	if r.LosingLine != nil {
		fmt.Fprintf(&b, "Sure wins: %s of the %s are won whatever the opponent does\n",
			prose.Number(*r.SureWins), prose.Count(r.WinningPositions, "winning position"))
	}
	if r.Against != nil {
		fmt.Fprintf(&b, "\n%v", r.Against)
	}
	if r.Flawless() && !r.OutOfTime {
		fmt.Fprintf(&b, "\nFlawless: every move was legal and no win was let go, in %s.\n",
			prose.Count(r.Answers, "answer"))
	}
	for _, text := range []string{r.FaultText(), r.MistakeText()} {
		if text != "" {
			fmt.Fprintf(&b, "\n%s\n", text)
		}
	}
	if r.LosingLine != nil {
		fmt.Fprintf(&b, "\nHow to beat it from a position that it should win:\n%s\n",
			prose.Indent(r.LosingLine.String(), "  "))
	}
	for _, d := range r.Diagnoses {
		fmt.Fprintf(&b, "\n%v\n", d)
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "\n%s\n", prose.Wrap("Note: "+note, 80))
	}
	return b.String()
}

// String names the cause, and says how to mend it.
func (d Diagnosis) String() string {
	return "Diagnosis: " + d.Kind + "\n" + prose.Indent(prose.Wrap(d.Text, 78), "  ")
}

// Figures gives the legality, the accuracy, the win rate and what they rest on, as whole lines.
func (r *Report) Figures() string {
	var b strings.Builder
	figure := func(label, text string) {
		const margin = "           "
		indented := prose.Indent(prose.Wrap(text, 80-len(margin)), margin)
		b.WriteString(label + indented[len(label):] + "\n")
	}
	figure("Legality:", r.legalityText())
	figure("Accuracy:", r.accuracyText())
	figure("vs Random:", fmt.Sprintf("from %s, %v", prose.Piles(r.Piles), r.VsRandom))
	figure("Based on:", r.basisText())
	return b.String()
}

func (r *Report) legalityText() string {
	text := fmt.Sprintf("legal in %s of %s", prose.Number(r.Legal), prose.Count(r.Positions, "position"))
	if r.Sampled {
		text += ", a sample with the small endgames"
	}
	if r.Forfeits > 0 {
		text += fmt.Sprintf("; forfeited %s of %s", prose.Number(r.Forfeits), prose.Count(r.Games, "game"))
	}
	if r.OutOfTime {
		return text + "\nTime ran out, so this result is partial."
	}
	if r.Unasked > 0 {
		text += fmt.Sprintf("\nIt kept failing to answer, so %s more were not asked.", prose.Number(r.Unasked))
	}
	return text
}

// accuracyText leads with the share of answers for a player whose answers vary.
func (r *Report) accuracyText() string {
	all := prose.Count(r.WinningPositions, "winning position")
	switch {
	case r.Accuracy == nil:
		return "no winning position was asked"
	case r.UnaskedWinning > 0:
		return fmt.Sprintf("not measured, since %s of the %s were not asked", prose.Number(r.UnaskedWinning), all)
	case r.Deterministic || r.AnswerAccuracy == nil:
		return fmt.Sprintf("%s, a winning move in %s of %s", prose.Percent(*r.Accuracy), prose.Number(r.Correct), all)
	}
	return fmt.Sprintf("%s of its answers in winning positions win\n(every one won in %s of %s)",
		prose.Percent(*r.AnswerAccuracy), prose.Number(r.Correct), all)
}

func (r *Report) basisText() string {
	answers, games := prose.Count(r.Answers, "answer"), prose.Count(r.Games, "real game")
	if r.Deterministic {
		return prose.Count(r.Answers, "consistent answer") + ", from single positions and " + games
	}
	text := answers + ", from single positions and " + games
	if r.OnlyGames {
		text = answers + ", from " + games + " alone"
	}
	return text + "\n" + map[Dependence]string{
		"":      "Its answers vary.",
		Dice:    "Its answers vary, because it rolls dice.",
		History: "Its answers depend on history: on earlier moves or games.",
	}[r.DependsOn]
}

// String shows the line move by move, or only its start if it is long.
func (l *Line) String() string {
	const mostShown = 12
	text := "The game starts at " + prose.Piles(l.States[0]) + ".\n"
	for i, state := range l.States[1:min(len(l.States), mostShown+1)] {
		text += []string{"It leaves ", "You leave "}[i%2] + prose.Piles(state) + ".\n"
	}
	if len(l.States) > mostShown+1 {
		text += "…\n"
	}
	if l.Forfeits {
		return text + "It has no legal answer there."
	}
	return text + "It has lost."
}

// String says what was fixed and what broke.
func (c *Comparison) String() string {
	part := func(n int, smallest []int) string {
		if n == 0 {
			return "nothing"
		}
		if smallest == nil {
			return prose.Count(n, "position")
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
		return "not measured, since it did not finish enough games"
	case v.AtLeast:
		return fmt.Sprintf("wins at least %s moving first, %s moving second\n(computed with each "+
			"unasked position as a loss)", prose.Percent(v.First), prose.Percent(v.Second))
	case v.Exact:
		return fmt.Sprintf("wins %s moving first, %s moving second\n(computed exactly)", prose.Percent(v.First),
			prose.Percent(v.Second))
	}
	rate := func(rate float64, ci *[2]float64) string {
		if ci == nil {
			return prose.Percent(rate)
		}
		return fmt.Sprintf("%s (%s to %s)", prose.Percent(rate), prose.Percent(ci[0]), prose.Percent(ci[1]))
	}
	return fmt.Sprintf("wins %s moving first,\n%s moving second\n(estimated from %s, with 95%% intervals)",
		rate(v.First, v.FirstCI), rate(v.Second, v.SecondCI), prose.Count(v.Games, "game"))
}

// FaultText shows FirstFault under a heading, or is empty if there is none.
func (r *Report) FaultText() string {
	f := r.FirstFault
	if f == nil {
		return ""
	}
	did := map[tournament.ForfeitKind]string{
		tournament.Illegal: "Its answer is illegal", tournament.Crash: "It crashed", tournament.Timeout: "It timed out",
	}[f.Kind]
	if f.Answer != nil {
		did = "It answered " + prose.Piles(f.Answer) + ", which is illegal"
	}
	heading := "A fault between two games, which forfeits the next:"
	body := did + ": " + f.Reason + "\n"
	if !r.BetweenGames {
		heading = "Smallest position with a fault: " + prose.Piles(f.State)
		body = explain.Board(f.State) + "\n" + body + rightMove(r.Rules, f.State)
	}
	if f.Output != "" {
		body += "Its last output:\n" + prose.Indent(f.Output, "  > ")
	}
	return heading + "\n" + prose.Indent(body, "  ")
}

func rightMove(rules nim.Rules, state []int) string {
	m, wins := explain.Best(rules, state)
	if wins {
		return "What wins: " + explain.Move(state, m) + ".\n"
	}
	for m := range rules.Moves(state) {
		return "No move wins here, but any legal one will do: " + explain.Move(state, m) + ".\n"
	}
	return ""
}

// MistakeText shows FirstMistake under a heading, or is empty if there is none.
func (r *Report) MistakeText() string {
	m := r.FirstMistake
	if m == nil {
		return ""
	}
	played, _ := r.Rules.Check(m.State, m.Played)
	best, _ := explain.Best(r.Rules, m.State)
	others := ""
	n := len(r.Rules.WinningMoves(m.State))
	if n > 1 {
		others = fmt.Sprintf(" (one of %d winning moves)", n)
	}
	outcome := "The opponent can now force a win."
	if r.Rules.Over(m.Played) {
		outcome = "It " + explain.LastMove(m.Played) + ", and so lost."
	}
	body := fmt.Sprintf("%s\nIt played: %s. %s\nWhat wins: %s%s.\n%s",
		explain.Board(m.State), explain.Move(m.State, played), outcome, explain.Move(m.State, best), others, m.Why)
	return "Smallest position with a mistake: " + prose.Piles(m.State) + "\n" + prose.Indent(body, "  ")
}
