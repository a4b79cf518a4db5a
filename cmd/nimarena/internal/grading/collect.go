package grading

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/shell"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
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

// join says whose each of a ledger's works is.
func (r *run) join(l *ledger.Ledger) (*ledger.Class, error) {
	if l.Setup.Gradebook == "" {
		return l.Class(nil, r.roster)
	}
	options := gradebook.Options{Column: r.settings.GradebookColumn, Course: r.course.Name}
	for _, w := range l.Submissions {
		options.Senders = append(options.Senders, w.Senders[0].Name)
	}
	book, err := gradebook.Parse(l.Setup.Gradebook, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.settings.Gradebook, err)
	}
	return l.Class(book, r.roster)
}

func (r *run) collect(ctx context.Context) error {
	var own settings.Settings
	if r.isWhole() {
		r.settleSeed()
		r.noteKeptSettings()
	} else {
		own = r.givenForRegrade()
	}
	tools, err := r.toolsFor(own)
	if err != nil {
		return err
	}
	d, err := r.openDownload(tools.Reader)
	if err != nil {
		return err
	}
	defer d.Close()
	r.Notef("Read %s as %s.", r.Download, strings.Join(d.Systems, ", and "))
	var works []*ledger.Submission
	sources := map[*ledger.Submission]*download.Submission{}
	for _, s := range d.Submissions {
		w := &ledger.Submission{Receipt: s.Receipt}
		if r.folder.Ledger.HasVersion1Results() {
			w.Stamp = s.Stamp()
		}
		works = append(works, w)
		sources[w] = s
	}
	unpack := func(w *ledger.Submission) error { return r.unpack(ctx, sources[w], w) }

	shared, err := tools.Start(ctx)
	if err != nil {
		return err
	}
	asked, err := r.course.Questions()
	if err != nil {
		return err
	}
	if r.Only != nil {
		return r.enterRegrades(works, unpack, shared, asked)
	}
	l := r.ledger
	l.Setup.Shared, l.Setup.Asked = shared, asked
	l.Rules, l.Boards = tools.Rules, tools.Boards
	l.Command = tools.Command(r.Download) + " " + shell.Line("--out", r.Out)
	l.Systems, l.Passed, l.Submissions = d.Systems, d.Passed, slices.Clone(works)
	return r.enterAll(unpack)
}

// openDownload tells the reader what is known of the class, and opens the download.
func (r *run) openDownload(reader download.Reader) (*download.Download, error) {
	reader.System = r.settings.Export
	reader.OrPlain = r.Only != nil && r.Given.Export == ""
	reader.Skip = slices.Concat(reader.Skip, []string{r.Out}, r.settings.Paths())

	class, err := r.join(r.ledger)
	if err != nil {
		return nil, err
	}
	reader.KnowsAll = r.ledger.Setup.Gradebook != ""
	for _, e := range class.Entries {
		reader.Known.Insert(e.Student)
	}
	for _, w := range r.ledger.Submissions {
		if !slices.Contains(reader.Titles, w.Title) {
			reader.Titles = append(reader.Titles, w.Title)
		}
	}

	whole, err := reader.Open(r.Download)
	if r.Only == nil || (err == nil && whole.IsClass()) {
		return whole, err
	}

	// For a regrade, the path may be the student's own folder, archive or file.
	own, ownErr := reader.OpenEntry(r.Download)
	isOwn := ownErr == nil && len(own.Submissions) == 1 &&
		class.IsNamedIn(r.Only, &ledger.Submission{Receipt: own.Submissions[0].Receipt})
	switch {
	case !isOwn:
		return whole, err
	case err != nil:
		return own, nil
	}
	return own, whole.Close()
}

func (r *run) unpack(ctx context.Context, s *download.Submission, w *ledger.Submission) error {
	dir, err := r.folder.Aside()
	if err == nil {
		w.Files, err = s.Unpack(ctx, dir)
	}
	if err == nil {
		w.Fingerprint, err = submission.Fingerprint(dir)
	}
	return machineError(err)
}

// enterAll fills the ledger with the whole download, the regrades that still stand, and
// the facts that an unfinished run has found.
func (r *run) enterAll(unpack func(*ledger.Submission) error) error {
	if err := r.checkNothingIsDropped(); err != nil {
		return err
	}
	for _, w := range r.ledger.Submissions {
		if err := unpack(w); err != nil {
			return err
		}
	}
	r.markAfterWorksheet(r.ledger.Submissions...)
	if err := r.keepRegrades(); err != nil {
		return err
	}
	if !r.matchesUnfinished() {
		return nil
	}
	done := 0
	for _, w := range r.ledger.Submissions {
		at := slices.IndexFunc(r.folder.Unfinished.Submissions, w.IsExaminedAs)
		if at >= 0 {
			w.Facts = r.folder.Unfinished.Submissions[at].Facts
			done++
		}
	}
	r.Notef("Going on with an interrupted run: %d of %d are graded already.", done, len(r.ledger.Submissions))
	return nil
}

// markAfterWorksheet keeps an old worksheet from passing newer work as on time.
func (r *run) markAfterWorksheet(unpacked ...*ledger.Submission) {
	if r.reusesGradebook && r.folder.Ledger != nil {
		ledger.MarkAfterWorksheet(unpacked, r.folder.Ledger.Submissions)
	}
}

// keepRegrades has each that still stands examined again, as the course may have changed.
func (r *run) keepRegrades() error {
	if r.folder.Ledger == nil {
		return nil
	}
	for _, w := range r.folder.Ledger.Submissions {
		if w.Regrade != nil {
			r.ledger.Submissions = append(r.ledger.Submissions, w)
		}
	}
	class, err := r.join(r.ledger)
	if err != nil {
		return err
	}
	r.notes = append(r.notes, class.SettleRegrades()...)
	for _, w := range r.ledger.Submissions {
		if w.Regrade == nil {
			continue
		}
		_, err := os.Stat(r.folder.RegradeDir(w))
		if err != nil {
			w.Regrade.Remark = "the files of its regrade are gone, so it keeps the facts of that run"
			continue
		}
		w.Facts = nil
		w.Regrade.Remark = ""
		w.Files.Dir, err = r.folder.CopyAside(r.folder.RegradeDir(w))
		if err != nil {
			return machineError(err)
		}
	}
	return nil
}

// keepVersion1Regrades compares the new results with those of version 1, which did not record its regrades.
func (r *run) keepVersion1Regrades(context.Context) error {
	if !r.isWhole() || !r.folder.Ledger.HasVersion1Results() {
		return nil
	}

	last := *r.folder.Ledger
	last.Setup = r.ledger.Setup // The same gradebook gives a student the same ID in both classes.
	before, err := r.join(&last)
	if err != nil {
		return err
	}
	now, err := r.join(r.ledger)
	if err != nil {
		return err
	}

	r.notes = append(r.notes, now.SettleVersion1(before, r.course)...)
	return nil
}

// enterRegrades adds the work of the students that Only names.
func (r *run) enterRegrades(works []*ledger.Submission, unpack func(*ledger.Submission) error, shared string,
	asked map[string]string) error {
	choices, err := r.ledger.Choose(r.Only, works, r.join)
	if err != nil {
		return fmt.Errorf("--only: %w", err)
	}
	s, own := &r.ledger.Setup, r.givenForRegrade()
	changed := shared != s.Shared && own.IsZero()
	maps.DeleteFunc(s.Asked, func(question, _ string) bool { return asked[question] == "" })
	for _, choice := range choices {
		if err := unpack(choice.Submission); err != nil {
			return err
		}
		r.markAfterWorksheet(choice.Submission)
		w := r.ledger.Regrade(choice, own)
		if changed || s.Asked != nil && !maps.Equal(s.Asked, asked) {
			w.Regrade.Remark = "graded again after the course's code had changed"
		}
		r.regraded = append(r.regraded, w)
	}
	return nil
}
