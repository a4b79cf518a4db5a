package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/cli/lineup"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
	"github.com/nimarena/nimarena/cmd/internal/show/page"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/tournament"
)

func writeHTML(f *command.Flags, build func() page.Page) error {
	if f.HTML == "" {
		return nil
	}
	return command.Failed(outfile.Write(f.HTML, build().Write))
}

// An eventPage is the --html page of a match or a tournament.
type eventPage struct {
	*page.Highlights
	flags    *command.Flags
	audience page.Audience
}

// addEventPage adds the flags for a page that a class may see.
func addEventPage(f *command.Flags) *eventPage {
	p := &eventPage{Highlights: page.NewHighlights(), flags: f}
	f.Cmd.Flags().BoolVar(&p.audience.Aliases, "aliases", false,
		"on the page, show the bots' own names or numbers, and no student's name")
	if f.Cmd.Name() != "match" {
		command.Define(f.Cmd, &p.audience.Top, "top", "N", "", command.AtLeast(1),
			"on the page, show only the N best players")
	}
	f.Cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.HTML == "" && (p.audience.Aliases || p.audience.Top > 0) {
			return errors.New("--aliases and --top change only the page: add --html FILE")
		}
		return nil
	}
	return p
}

// Write writes the page. The entered players are in the event's order; a record has none.
func (p *eventPage) Write(setup tournament.Setup, r *tournament.Result, entered []lineup.Player) error {
	if p.audience.Aliases {
		p.audience.Public = publicNames(setup, entered)
	}
	return writeHTML(p.flags, func() page.Page {
		return page.Event(r, p.Highlights, plain.Text(setup.Command), p.audience)
	})
}

// publicNames returns, by a player's name in the event, what a class may see of it.
func publicNames(setup tournament.Setup, entered []lineup.Player) map[string]string {
	public := map[string]string{}
	for i, player := range setup.Players {
		if i < len(entered) {
			public[player.Name] = entered[i].PublicName()
		} else if player.ID == strings.ToLower(player.Name) { // a record's built-in, with no label
			public[player.Name] = player.Name
		}
	}
	return public
}
