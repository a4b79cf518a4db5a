package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/report"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

// writeHTML builds and writes a page, if --html asks for one.
func (f *Flags) writeHTML(build func() report.Page) error {
	if f.HTML == "" {
		return nil
	}
	return command.Failed(disk.WriteAtomically(f.HTML, build().Write))
}

// An eventPage is the --html page of a match or a tournament.
type eventPage struct {
	*report.Highlights
	flags *Flags
}

// addEventPage adds the flags for a page that a class may see.
func addEventPage(f *Flags) *eventPage {
	p := &eventPage{Highlights: report.NewHighlights(), flags: f}
	f.bind(&f.Aliases, "on the page, call the bots Bot 1, Bot 2 and so on, and show nothing that a student wrote")
	if f.Cmd.Name() != "report" { // A record does not keep the bots' own names.
		f.bind(&f.BotNames, "like --aliases, but show the names that the bots give themselves; check them first")
	}
	if f.Cmd.Name() != "match" {
		f.bind(&f.Top, "on the page, show only the N best players")
	}

	f.Cmd.PreRunE = func(*cobra.Command, []string) error {
		changesPage := f.Aliases || f.BotNames || f.Top > 0
		if changesPage && f.HTML == "" {
			return errors.New("--aliases, --bot-names and --top change only the page: add --html FILE")
		}
		return nil
	}
	return p
}

// Write writes the page. The entered players are in the event's order; a record has none.
func (p *eventPage) Write(setup tournament.Setup, r *tournament.Result, entered []lineup.Player) error {
	audience := report.Audience{Top: p.flags.Top}
	if p.flags.Aliases || p.flags.BotNames {
		audience.Aliases = report.Aliases(r, p.publicNames(setup, entered))
		p.printAliases(r, audience.Aliases)
	}
	return p.flags.writeHTML(func() report.Page {
		return report.Event(r, p.Highlights, prose.Safe(setup.Command), audience)
	})
}

// publicNames returns the names that need no alias, by a player's name in the event.
func (p *eventPage) publicNames(setup tournament.Setup, entered []lineup.Player) map[string]string {
	public := map[string]string{}
	for i, player := range setup.Players {
		if player.ID == strings.ToLower(player.Name) { // It is a built-in player, with no label and no file.
			public[player.Name] = player.Name
		} else if p.flags.BotNames {
			public[player.Name] = entered[i].OwnName
		}
	}
	return public
}

// printAliases tells the teacher who is who.
func (p *eventPage) printAliases(r *tournament.Result, aliases map[string]string) {
	var rows [][]string
	for _, player := range r.Players {
		if aliases[player.Name] != player.Name || p.flags.BotNames {
			rows = append(rows, []string{aliases[player.Name], player.Name})
		}
	}
	if rows == nil {
		return
	}

	heading := "Who is who. The page does not have this list; tell each student their own line."
	if p.flags.BotNames {
		heading = "Read these names before you show the page: students chose them."
	}
	table := prose.Table("ll", []string{"On the page", "Player"}, rows)
	fmt.Fprintf(p.flags.Cmd.ErrOrStderr(), "%s\n%s\n", heading, table)
}
