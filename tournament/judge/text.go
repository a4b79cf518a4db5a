package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

const width = 80

// String writes the report for the player's author: what to fix, and then the figures.
func (r *Report) String() string {
	parts := []string{fmt.Sprintf("%s at %v, seed %d", r.Name, r.Rules, r.Seed)}
	if r.Flawless() && !r.OutOfTime {
		parts = append(parts, r.flawlessText())
	}

	lead := "Fix this next. "
	if r.FirstFault != nil {
		parts = append(parts, lead+r.faultText())
		lead = ""
	}

	if r.FirstMistake != nil {
		parts = append(parts, lead+r.mistakeText())
	}

	for _, d := range r.Diagnoses {
		parts = append(parts, d.heading()+"\n"+prose.Indent(prose.Wrap(d.Text, width-2), "  "))
	}

	if r.LosingLine != nil {
		parts = append(parts, "How to beat it from a position that it should win:\n"+
			prose.Indent(r.LosingLine.String(), "  "))
	}

	parts = append(parts, r.figures())
	if r.Against != nil {
		parts = append(parts, r.Against.String())
	}

	for _, note := range r.Notes {
		parts = append(parts, prose.Wrap("Note: "+note, width))
	}
	return prose.Paragraphs(parts...)
}

// flawlessText never says that every move was legal if the check saw an answer that was not.
func (r *Report) flawlessText() string {
	if r.OutOfOrderFaults == 0 {
		return "Flawless: every move was legal, and it never missed a win."
	}

	return prose.Wrap(fmt.Sprintf("It made no mistake in real games, and forfeited none. But it gave %s "+
		"when it was asked about positions in an order that no game has. Those do not count against it.",
		prose.Count(r.OutOfOrderFaults, "faulty answer")), width)
}

func (d Diagnosis) heading() string {
	if d.Elsewhere == nil {
		return "Diagnosis: " + d.Kind
	}
	return "Diagnosis of another problem, which shows in " + prose.Piles(d.Elsewhere) + ": " + d.Kind
}

func (r *Report) figures() string {
	figure := func(label, text string) string {
		const margin = "           "
		indented := prose.Indent(prose.Wrap(text, width-len(margin)), margin)
		return label + indented[len(label):] + "\n"
	}

	text := figure("Legality:", r.legalityText()) + figure("Accuracy:", r.accuracyText()) +
		figure("vs Random:", fmt.Sprintf("from %s, %v", prose.Piles(r.Piles), r.VsRandom))
	if r.LosingLine != nil {
		text += figure("Sure wins:", fmt.Sprintf("%s of the %s are won whatever the opponent does",
			prose.Number(*r.SureWins), prose.Count(r.WinningPositions, "winning position")))
	}
	return text + figure("Tested:", r.basisText())
}

func (r *Report) legalityText() string {
	text := fmt.Sprintf("legal in %s of %s", prose.Number(r.Legal), prose.Count(r.Positions, "position"))
	if r.BetweenGames {
		text = "it fails between games"
	} else if r.Sampled {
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
	text := fmt.Sprintf("it played %s, and was asked for %s in all.\n",
		prose.Count(r.Games, "game"), prose.Count(r.Answers, "move"))

	switch {
	case r.Deterministic:
		return text + "It always made the same move in the same position."
	case r.DependsOn == Chance:
		return text + "It is random: it made different moves in the same position."
	case r.DependsOn == History:
		return text + "Its moves depend on earlier moves or games, so only its moves in real games count."
	default:
		return text + "It made different moves in the same position."
	}
}

// String shows the line move by move, or only its start if it is long.
func (l *Line) String() string {
	const maxShown = 12
	text := "The game starts at " + prose.Piles(l.States[0]) + ".\n"
	for i, state := range l.States[1:min(len(l.States), maxShown+1)] {
		text += []string{"It leaves ", "You leave "}[i%2] + prose.Piles(state) + ".\n"
	}

	if len(l.States) > maxShown+1 {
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

// String gives the figures and says where they come from. It accepts a nil v.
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

// filledRows draws a position without its empty rows, which most of a smallest failure's are.
func filledRows(state []int) string {
	rows := strings.Split(explain.Board(state), "\n")
	return strings.Join(slices.DeleteFunc(rows, func(row string) bool { return strings.HasSuffix(row, ":") }), "\n")
}

func (r *Report) faultText() string {
	f := r.FirstFault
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
		body = filledRows(f.State) + "\n" + body + rightMove(r.Rules, f.State)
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

func (r *Report) mistakeText() string {
	m := r.FirstMistake
	played, _ := r.Rules.Check(m.State, m.Played)
	best, _ := explain.Best(r.Rules, m.State)
	others := ""
	if n := len(r.Rules.WinningMoves(m.State)); n > 1 {
		others = fmt.Sprintf(" (one of %d winning moves)", n)
	}

	outcome := "The opponent can now force a win."
	if r.Rules.Over(m.Played) {
		outcome = "It " + explain.LastMove(m.Played) + ", and so lost."
	}

	body := fmt.Sprintf("%s\nIt played: %s. %s\nWhat wins: %s%s.\n%s",
		filledRows(m.State), explain.Move(m.State, played), outcome, explain.Move(m.State, best), others, m.Why)
	return "Smallest position with a mistake: " + prose.Piles(m.State) + "\n" + prose.Indent(body, "  ")
}
