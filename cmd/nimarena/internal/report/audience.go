package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

// An Audience limits what the page of an event may show. The zero value shows everything.
// Any other value also hides what the bots printed, threw or answered in a forfeit.
type Audience struct {
	Top int // how many of the best players to show; 0 for all

	// Aliases, if set, says what to call each player. The page then has no other text from the players.
	Aliases map[string]string
}

// Aliases returns a name for each player: its public name if it has one, or else a number.
// The numbers follow the ranks, because the order of entry is alphabetical and would reveal names.
func Aliases(r *tournament.Result, public map[string]string) map[string]string {
	aliases := map[string]string{}
	taken := map[string]bool{}
	for i, p := range byStrength(r.Players) {
		aliases[p.Name] = prose.UniqueName(cmp.Or(public[p.Name], fmt.Sprint("Bot ", i+1)), taken)
	}
	return aliases
}

// names returns what the page calls each player that it shows. A player that is
// not shown is missing from the map, so looking it up gives "".
func (a Audience) names(r *tournament.Result) map[string]string {
	shown := r.Players
	if a.Top > 0 && r.Format != tournament.HeadToHead {
		shown = shown[:min(a.Top, len(shown))]
	}

	names := map[string]string{}
	for _, p := range shown {
		names[p.Name] = p.Name
		if a.Aliases != nil {
			names[p.Name] = a.Aliases[p.Name]
		}
	}
	return names
}

// redact returns copies of a result and its games that hold only what the audience may see.
func (a Audience) redact(r *tournament.Result, h *Highlights) (*tournament.Result, *Highlights) {
	names := a.names(r)
	shown := *r
	shown.Players = nil
	shown.Matches = nil

	// The players that are shown are the first ones in r.Players.
	for _, p := range r.Players[:len(names)] {
		p.Name = names[p.Name]
		p.Examples = nil // They name opponents, and hold what a bot printed.
		shown.Players = append(shown.Players, p)
	}

	for _, m := range r.Matches {
		m.Players[0].Name = names[m.Players[0].Name]
		m.Players[1].Name = names[m.Players[1].Name]
		bothShown := m.Players[0].Name != "" && m.Players[1].Name != ""
		if bothShown {
			shown.Matches = append(shown.Matches, m)
		}
	}

	shown.Warnings = slices.DeleteFunc(slices.Clone(r.Warnings), func(w tournament.Warning) bool {
		return w.Kind != "incomplete" // Other warnings may name players.
	})
	shown.Verdict = publicVerdict(&shown)

	games := NewHighlights()
	games.tooLarge = h.tooLarge && len(shown.Matches) > 0
	for _, g := range slices.Concat(h.forfeits, slices.Collect(maps.Values(h.wins))) {
		g.Players = [2]string{names[g.Players[0]], names[g.Players[1]]}
		if a.Aliases != nil {
			g.Number = 0 // The number would reveal the order of entry.
		}
		if g.Forfeit != nil { // Its reason and its answer may be a student's own words.
			g.Forfeit = &tournament.Forfeit{Kind: g.Forfeit.Kind, State: g.Forfeit.State, Reason: "details left out"}
		}

		bothShown := g.Players[0] != "" && g.Players[1] != ""
		if bothShown {
			_ = games.Add(g) // Add never fails.
		}
	}
	return &shown, games
}

// publicVerdict returns a verdict that names only the players of r.
// It handles a match too, whose players have no Rating.
func publicVerdict(r *tournament.Result) string {
	first := byStrength(r.Players)[0]
	wins, games := prose.Number(first.Overall.Wins), prose.Count(first.Overall.Games, "game")
	switch {
	case r.Games == 0:
		return "No game was played."
	case first.Rating == nil && 2*first.Overall.Wins == first.Overall.Games:
		return fmt.Sprintf("Each player won %s of %s.", wins, games)
	case first.Rating == nil:
		return fmt.Sprintf("%s won %s of %s.", first.Name, wins, games)
	case first.Rating.WorstRank > 1:
		return first.Name + " leads, but these games can't tell it apart from the next player."
	default:
		return first.Name + " is the strongest."
	}
}
