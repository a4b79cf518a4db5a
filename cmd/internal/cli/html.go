package cli

import (
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/outfile"
	"github.com/nimarena/nimarena/cmd/internal/page"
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
	flags *command.Flags
}

func newEventPage(f *command.Flags) *eventPage {
	return &eventPage{Highlights: page.NewHighlights(), flags: f}
}

func (p *eventPage) Write(e *tournament.Event) error {
	return writeHTML(p.flags, func() page.Page {
		return page.Event(e.Summary(page.MostCompared), p.Highlights, plain.Text(e.Setup().Command))
	})
}
