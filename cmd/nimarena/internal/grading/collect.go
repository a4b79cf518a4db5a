package grading

import (
	"context"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// toolsFor returns the tools for the class's settings, with a regrade's own laid over them.
func (r *run) toolsFor(own settings.Settings) (*Tools, error) {
	key := strings.Join(own.Words(), "\x00")
	if tools, ok := r.tools[key]; ok {
		return tools, nil
	}

	tools, err := r.Prepare(r.classSettings().With(own), r.course)
	if err != nil {
		return nil, err
	}
	r.tools[key] = tools
	return tools, nil
}

// An intake holds the submissions of an open download, and what the course will ask of them.
type intake struct {
	offered []*ledger.Submission // not unpacked yet
	sources map[*ledger.Submission]*download.Submission

	shared string            // a hash of the course's code
	asked  map[string]string // see [course.Course.Questions]
}

// collect reads the download, and enters in the ledger what is to be examined.
func (r *run) collect(ctx context.Context) error {
	var regradeSettings settings.Settings
	if r.examinesAll() {
		r.chooseSeed()
		r.noteKeptSettings()
	} else {
		regradeSettings = r.givenForRegrade()
	}
	tools, err := r.toolsFor(regradeSettings)
	if err != nil {
		return err
	}

	opened, err := r.openDownload(tools.Reader)
	if err != nil {
		return err
	}
	defer opened.Close()
	r.Notef("Read %s as %s.", r.Download, strings.Join(opened.Systems, ", and "))

	incoming := r.newIntake(opened)
	if incoming.shared, err = tools.Start(ctx); err != nil {
		return err
	}
	if incoming.asked, err = r.course.Questions(); err != nil {
		return err
	}

	if r.Only != nil {
		return r.enterRegrades(ctx, incoming)
	}

	l := r.ledger
	l.Setup.Shared, l.Setup.Asked = incoming.shared, incoming.asked
	l.Rules, l.Boards = tools.Rules, tools.Boards
	l.Command = tools.Command(r.Download) + " " + command.ShellLine("--out", r.Out)
	l.Systems, l.Skipped = opened.Systems, opened.Skipped
	return r.enterAll(ctx, incoming)
}

// openDownload tells the reader what is known of the class, and opens the download.
func (r *run) openDownload(reader download.Reader) (*download.Download, error) {
	reader.System = r.settings.Export
	reader.OrPlain = r.Only != nil && r.Given.Export == ""
	reader.Skip = slices.Concat(reader.Skip, []string{r.Out}, r.inEffect().Paths())

	class, err := r.classOf(r.ledger)
	if err != nil {
		return nil, err
	}
	reader.KnowsAll = r.ledger.Setup.Gradebook != ""
	for _, e := range class.Entries {
		reader.Known.Insert(e.Student)
	}
	for _, s := range r.ledger.Submissions {
		if !slices.Contains(reader.Titles, s.Title) {
			reader.Titles = append(reader.Titles, s.Title)
		}
	}

	if r.Only != nil {
		return r.openForRegrade(reader, class)
	}
	return reader.Open(r.Download)
}

func (r *run) newIntake(d *download.Download) *intake {
	in := &intake{sources: map[*ledger.Submission]*download.Submission{}}
	needsStamps := r.folder.Ledger.HasVersion1Results()
	for _, source := range d.Submissions {
		s := &ledger.Submission{Receipt: source.Receipt}
		if needsStamps {
			s.Stamp = source.Stamp()
		}
		in.offered = append(in.offered, s)
		in.sources[s] = source
	}
	return in
}

// unpack stages the files of some of the offered submissions.
func (r *run) unpack(ctx context.Context, in *intake, chosen ...*ledger.Submission) error {
	for _, s := range chosen {
		dir, err := r.folder.StagingPath()
		if err != nil {
			return machineError(err)
		}
		if s.Files, err = in.sources[s].Unpack(ctx, dir); err != nil {
			return machineError(err)
		}
		if s.Fingerprint, err = submission.Fingerprint(dir); err != nil {
			return machineError(err)
		}
	}

	if last := r.folder.Ledger; last != nil {
		ledger.KeepLateness(chosen, last.Submissions)
		if r.reusesGradebook {
			ledger.MarkAfterWorksheet(chosen, last.Submissions)
		}
	}
	return nil
}

// enterAll fills the ledger with the whole download, the regrades that still stand, and
// the results that an unfinished run has found.
func (r *run) enterAll(ctx context.Context, in *intake) error {
	if err := r.checkNothingIsDropped(); err != nil {
		return err
	}

	r.ledger.Submissions = slices.Clone(in.offered)
	if err := r.unpack(ctx, in, in.offered...); err != nil {
		return err
	}
	if err := r.keepRegrades(); err != nil {
		return err
	}

	if r.matchesUnfinished() {
		r.takeUnfinishedResults()
	}
	return nil
}

// takeUnfinishedResults gives each unchanged submission the results that the unfinished run found for it.
func (r *run) takeUnfinishedResults() {
	done := 0
	examined := r.folder.Unfinished.Submissions
	for _, s := range r.ledger.Submissions {
		if at := slices.IndexFunc(examined, s.IsExaminedAs); at >= 0 {
			s.Results = examined[at].Results
			done++
		}
	}
	r.Notef("Resuming an interrupted run: %d of %d submissions are graded already.",
		done, len(r.ledger.Submissions))
}
