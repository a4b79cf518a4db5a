package external

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// whySkipped has the words for each cause, in the order in which their notes are shown.
var whySkipped = []struct {
	cause protocol.Cause
	why   string
}{
	{protocol.ReadsInput, "it reads input while the file loads"},
	{protocol.Exits, "it exits while the file loads"},
	{protocol.TooSlow, "it did not finish in time"},
	{protocol.MissingModule, "a module is missing"},
	{protocol.Fails, "it failed while the file loaded"},
}

// notesOnSkipped describes the statements that were skipped in order to load a bot. There is a note
// for each cause, and one for each statement that changed variables before it was stopped.
func notesOnSkipped(greeting protocol.Greeting) (notes []string) {
	for _, kind := range whySkipped {
		if skipped := greeting.SkippedFor(kind.cause); len(skipped) > 0 {
			notes = append(notes, prose.SafeLine(noteOnCause(skipped, kind.why), 600))
		}
	}

	for _, s := range greeting.Skipped {
		if names, ok := strings.CutPrefix(s.Detail, "changed "); ok {
			note := fmt.Sprintf("Before it was stopped, the statement at %s changed %s. "+
				"If your move depends on that, set it outside the game's own code.", s.Place, names)
			notes = append(notes, prose.SafeLine(note, 600))
		}
	}
	return notes
}

// noteOnCause describes some statements that were all skipped for one cause.
func noteOnCause(skipped []protocol.Skip, why string) string {
	var places []string
	detail := ""
	for _, s := range skipped {
		if !slices.Contains(places, s.Place) {
			places = append(places, s.Place)
			detail = cmp.Or(detail, s.Detail)
		}
	}

	note := fmt.Sprintf("nimarena skipped the statement at %s, because %s", prose.List(places, 4), why)
	switch skipped[0].Cause {
	case protocol.MissingModule, protocol.Fails:
		return note + " (" + detail + ")."
	case protocol.TooSlow:
		return note + ". The bot plays without it."
	default:
		return note + ". To avoid this, put the code that plays a game under this line: " + mainGuard(places[0])
	}
}

// mainGuard returns the line that keeps code from running as a file loads, for a place such as bot.js:3.
func mainGuard(place string) string {
	if strings.Contains(place, "js:") {
		return "if (require.main === module) { ... }"
	}
	return `if __name__ == "__main__":`
}

// explainMissing adds advice if a missing module is really a folder above the bot's file. The bot
// can import from there only if it is given as a folder.
func explainMissing(skipped []protocol.Skip, job *build.Job) {
	if job.Folder != "" {
		return
	}

	for i, s := range skipped {
		_, quoted, _ := strings.Cut(s.Detail, "No module named '")
		module, _, _ := strings.Cut(quoted, "'")
		if module != "" && strings.Contains(filepath.ToSlash(job.Path), "/"+module+"/") {
			skipped[i].Detail += "; if it is the bot's own, give the folder that holds " + module + ", not one file"
		}
	}
}

// checkMissing returns an error if the bot's move needs a module whose import had to be skipped.
func (b *bot) checkMissing(ctx context.Context, job *build.Job, greeting protocol.Greeting) error {
	imports := greeting.SkippedFor(protocol.MissingModule)
	if len(imports) == 0 {
		return nil
	}

	player, err := b.newProbe(ctx, *job)
	if err != nil {
		return err
	}
	defer player.stop()

	for _, state := range guess.Positions(b.game()) {
		_, err := b.askProbe(ctx, player, b.game(), 0, state)
		if player.process.Load() == nil {
			break
		}
		if err != nil && usesMissingModule(err) {
			return refuseMissing(imports, err)
		}
	}
	return ctx.Err()
}

// usesMissingModule reports whether a move failed in the way that it does when an import was skipped.
func usesMissingModule(err error) bool {
	return strings.Contains(err.Error(), "No module named") || strings.Contains(err.Error(), "not defined")
}

// refuseMissing returns the error for a bot whose move failed for lack of one of the skipped imports.
func refuseMissing(imports []protocol.Skip, moveErr error) error {
	var lines []string
	for _, s := range imports {
		lines = append(lines, s.Place+": "+s.Detail)
	}

	lines = append(lines, "Without it, the move fails: "+moveErr.Error(), installModule)
	return build.Fail(needsModule, strings.Join(lines, "\n"))
}
