package preset

import (
	"fmt"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

// A Match is a preset in which two computers play each other.
type Match struct {
	*Preset

	games               int
	starts              tournament.Starts
	show, json, verbose bool
}

// NewMatch returns a match preset whose help starts with about.
func NewMatch(about string) *Match {
	m := &Match{Preset: New(about)}
	m.Cmd.Example = fmt.Sprintf("  %[1]s\n  %[1]s 3 4 5 --games 2 --show\n  %[1]s --player MyPlayer.java", m.Cmd.Name())
	m.AddBoardFlags()
	m.AddPlayerFlags()

	command.Define(m.Cmd, &m.games, "games", "N", "1000", command.AtLeast(1), "how many games to play")
	command.Define(m.Cmd, &m.starts, "starts", "WHERE", "fixed", parseStarts,
		"where games begin: fixed (always the piles), or random or all (positions up to the piles)")

	flags := m.Cmd.Flags()
	flags.BoolVar(&m.show, "show", false, command.ShowHelp)
	flags.BoolVar(&m.json, "json", false, command.JSONHelp)
	flags.BoolVar(&m.verbose, "verbose", false, command.StatisticsHelp)
	return m
}

func parseStarts(text string) (tournament.Starts, error) {
	switch starts := tournament.Starts(text); starts {
	case tournament.FixedStarts, tournament.RandomStarts, tournament.AllStarts:
		return starts, nil
	}
	return "", fmt.Errorf("choose %s, %s or %s", tournament.FixedStarts, tournament.RandomStarts, tournament.AllStarts)
}

// Config returns the match that the flags describe.
func (m *Match) Config() tournament.Config {
	cfg := tournament.Config{
		Rules: m.Rules, Piles: m.Piles, Starts: m.starts, Games: m.games,
		Seed: m.Seed, ZeroSeed: true, MoveTime: m.MoveTime,
	}
	if m.show {
		cfg.OnGame = m.showGame
	}
	return cfg
}

func (m *Match) showGame(game tournament.Game) error {
	out := m.Out
	if m.json {
		out = m.Err
	}

	defer fmt.Fprintln(out)
	return command.Failed(coach.WriteGame(m.Cmd.Context(), out, m.Rules, game))
}

// Print writes the library's report of a result, in the form that the flags ask for. It accepts nil.
func (m *Match) Print(result *tournament.Result) error {
	if result == nil {
		return nil
	}

	return m.App.Print(m.json, result, func() string {
		report := result.String()
		if m.verbose {
			report = result.Verbose()
		}
		return report + "\n" + moreThanHalf(result) + "\n"
	})
}

// significant is the p-value below which the library's verdict names the stronger player.
const significant = 0.05

// moreThanHalf answers the question that a course asks: does the first player win more than half the time?
// It uses the same test as the verdict, so that the two cannot disagree.
func moreThanHalf(r *tournament.Result) string {
	rate, pairing := r.Players[0].Overall, r.Matches[0]
	certain := r.Exact || pairing.PValue < significant
	leads := pairing.Pairs[2] > pairing.Pairs[0]

	answer := "These games can't tell whether %s beats %s more than half the time"
	switch {
	case certain && leads:
		answer = "%s beats %s more than half the time"
	case r.Rules.Forced(r.Piles):
		answer = "%s does not beat %s more than half the time here, where who moves first decides the game"
	case certain:
		answer = "%s does not beat %s more than half the time"
	}

	answer = fmt.Sprintf(answer, r.Players[0].Name, r.Players[1].Name)
	return fmt.Sprintf("%s: it won %s of %s.", answer, prose.Number(rate.Wins), prose.Count(rate.Games, "game"))
}
