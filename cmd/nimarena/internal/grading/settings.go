package grading

import (
	"errors"
	"fmt"
	"maps"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/disk"
)

// This file decides which settings a run uses, and which it stores for later runs.
//
//	The run      starts from                  and stores
//	a first one  nothing                      all the given settings
//	--force      the last run's settings      all the given settings
//	--resume     the unfinished run's         all the given settings
//	--rescore    the last run, with results   those that need no new results
//	--only       the last run, with results   the same; the others are for that student alone

// resolveSettings starts the new ledger, and lays the given settings over the stored ones.
func (r *run) resolveSettings() error {
	var err error
	r.ledger, err = r.startingLedger()
	if err != nil {
		return err
	}

	setup := &r.ledger.Setup
	if r.Only != nil && setup.Course == "" && r.Given.CourseFile != "" {
		return errors.New("the first run had no course file: to use one, grade the whole class again with --force")
	}

	r.settings = setup.Settings.With(r.Given)
	setup.Settings = setup.Settings.With(r.givenForClass())
	return nil
}

// startingLedger returns the ledger that the run builds on, as in the table above.
func (r *run) startingLedger() (*ledger.Ledger, error) {
	last, unfinished := r.folder.Ledger, r.folder.Unfinished
	if !r.examinesAll() {
		if last == nil {
			return nil, fmt.Errorf("%s has no complete run: grade the whole class first", r.Out)
		}
		return last, nil
	}

	fresh := &ledger.Ledger{}
	if last != nil {
		fresh = last.WithoutResults()
		// A new download may have new code, so the instructor has to allow it to run unconfined again.
		fresh.Setup.Settings.Unset(&fresh.Setup.Settings.NoSandbox)
	}

	if r.Resume {
		if unfinished == nil {
			return nil, fmt.Errorf("%s has no unfinished run to resume: leave out --resume", r.Out)
		}
		fresh.Setup = unfinished.Setup
	}
	return fresh, nil
}

// given returns the given settings, with paths that mean the same from any working folder.
func (r *run) given() settings.Settings { return r.Given.MapPaths(disk.Resolve) }

// givenForClass returns the given settings that hold for the whole class from now on.
func (r *run) givenForClass() settings.Settings {
	given := r.given()
	if r.examinesAll() {
		return given
	}

	kept := given.Except(settings.AffectsResults)
	kept.Unset(&kept.Export) // It describes only the download of this run.
	if r.Rescore && given.Encoding != "" {
		kept.Encoding = given.Encoding // A sheet may have been saved anew.
	}
	return kept
}

// givenForRegrade returns the given settings that would change the class's results.
func (r *run) givenForRegrade() settings.Settings {
	return r.given().Only(settings.AffectsResults).DifferentFrom(r.classSettings())
}

// classSettings returns the settings under which the class is examined, without those of the course file.
func (r *run) classSettings() settings.Settings {
	setup := r.ledger.Setup
	if r.examinesAll() {
		return r.settings.WithSeed(setup.Seed) // Messages show these paths as they were typed.
	}
	return setup.Settings.WithSeed(setup.Seed)
}

// inEffect returns the run's settings over those of the course file.
func (r *run) inEffect() settings.Settings {
	if r.course == nil {
		return r.settings
	}
	return r.course.Settings.With(r.settings)
}

// chooseSeed chooses the seed of a run that examines the whole download. It draws
// one only for a new folder, so that unchanged work keeps its score.
func (r *run) chooseSeed() {
	chosen, setup := r.inEffect(), &r.ledger.Setup
	switch {
	case r.Resume && !r.Given.Has(&r.Given.Seed):
		// The setup has the unfinished run's seed already.
	case chosen.Has(&chosen.Seed):
		setup.Seed = chosen.Seed
	case r.folder.Ledger != nil:
		setup.Seed = r.folder.Ledger.Setup.Seed
	case r.folder.Unfinished != nil:
		setup.Seed = r.folder.Unfinished.Setup.Seed
	default:
		setup.Seed = command.DrawSeed()
	}
}

// noteKeptSettings tells which of the last run's settings a run with --force has kept.
func (r *run) noteKeptSettings() {
	kept := r.ledger.Setup.Settings.DifferentFrom(r.given())
	if r.Force && !kept.IsZero() {
		r.Notef("Keeping these settings of the last run: %s", command.ShellLine(kept.Words()...))
	}
}

// matchesUnfinished reports whether an unfinished run has results that this run can use.
func (r *run) matchesUnfinished() bool {
	if r.folder.Unfinished == nil {
		return false
	}

	was, now := r.folder.Unfinished.Setup, r.ledger.Setup

	affectingResults := func(setup ledger.Setup) settings.Settings {
		return setup.Settings.WithSeed(setup.Seed).Only(settings.AffectsResults)
	}
	asksTheSame := maps.Equal(was.Asked, now.Asked)
	if was.Asked == nil { // Version 1 stored only the course file.
		asksTheSame = was.Course == now.Course
	}
	return affectingResults(was).Equal(affectingResults(now)) && was.Shared == now.Shared && asksTheSame
}

// checkNothingIsDropped refuses a new run that would replace results, unless the instructor has asked for that.
func (r *run) checkNothingIsDropped() error {
	unfinished := r.folder.Unfinished
	switch {
	case r.Force || r.Resume || r.matchesUnfinished():
		return nil
	case unfinished != nil && len(unfinished.Submissions) > 0:
		return fmt.Errorf("%s has an unfinished run with other settings: "+
			"add --resume to continue that run, or --force to drop it", r.Out)
	case !r.folder.IsEmpty(r.inEffect().HTML):
		return fmt.Errorf("%s is not empty: choose another --out, or add --only NAME to grade one student "+
			"again, --rescore to apply new marks, or --force to grade them all again", r.Out)
	}
	return nil
}

// encoding returns the encoding of the files that are not Unicode, if a setting names one.
func (r *run) encoding() string { return r.inEffect().Encoding }

// includeDirs returns the folders of the course's own code.
func (r *run) includeDirs() []string { return r.inEffect().Include }
