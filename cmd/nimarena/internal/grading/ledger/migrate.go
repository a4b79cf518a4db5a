package ledger

import (
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// migrateSetup brings the setup of a folder before version 3 up to date.
func migrateSetup(setup *Setup) {
	// The journal of version 1 also has the --only of an interrupted regrade.
	setup.Settings = setup.Settings.Only(settings.Stored)

	stored := course.Default()
	if setup.Course != "" {
		var err error
		stored, err = course.Parse(setup.Settings.CourseFile, setup.Course)
		if err != nil {
			return // The run reports this when it reads the course.
		}
	}

	// The rules were hashed as the texts of flags.
	if setup.Asked != nil {
		setup.Asked[course.RulesQuestion] = stored.RulesHash()
	}

	// A seed that differs from the course's was given as a flag, which was not stored.
	if stored.Settings.Has(&stored.Settings.Seed) && stored.Settings.Seed != setup.Seed {
		setup.Settings = setup.Settings.WithSeed(setup.Seed)
	}
}
