package grading

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheSameMomentCostsTheSameInEverySystem(t *testing.T) {
	const courseFile = "version: 1\nlate_per_day: 0.1\ndue: 2026-11-19T23:59:00-05:00\n"
	due := time.Date(2026, 11, 19, 23, 59, 0, 0, time.FixedZone("", -5*60*60))

	for _, c := range []struct {
		after  time.Duration
		moodle string // how Moodle words that time
		score  int
	}{
		{-time.Hour, "1 hour early", 100},
		{400 * time.Millisecond, "", 100},
		{59 * time.Second, "59 secs late", 100},
		{time.Minute, "1 min late", 90},
		{24*time.Hour - time.Second, "23 hours 59 mins late", 90},
		{24*time.Hour + 20*time.Second, "1 day late", 80},
		{24*time.Hour + 40*time.Minute, "1 day late", 80},
		{47 * time.Hour, "1 day 23 hours late", 80},
		{74 * time.Hour, "3 days 2 hours late", 60},
	} {
		at := due.Add(c.after)
		for system, files := range map[string]map[string]string{
			"Blackboard":  {"dl/HW_ann_attempt_" + at.Format("2006-01-02-15-04-05") + "_MyPlayer.py": perfect},
			"Brightspace": {"dl/1-9 - ann - " + at.Format("Jan 2, 2006 304 PM") + "/MyPlayer.py": perfect},
			"Gradescope": {
				"dl/submission_1/MyPlayer.py": perfect,
				"dl/submission_metadata.yml": "submission_1:\n  :submitters: [{':name': ann}]\n  :created_at: " +
					at.UTC().Format("2006-01-02 15:04:05.000000000 Z"),
			},
			"Moodle": {
				"dl/ann_1_assignsubmission_file/MyPlayer.py": perfect,
				"export.csv": "Identifier,Full name,Status,Grade\nParticipant 1,ann,Submitted for grading - " +
					c.moodle + ",\n",
			},
		} {
			t.Run(fmt.Sprint(system, " ", c.after), func(t *testing.T) {
				files["course.yaml"] = courseFile
				notes := newDesk(t, files).expect(Job{}, fmt.Sprint("ann ", c.score))
				assert.NotContains(t, notes, "no effect")
			})
		}
	}
}

func TestADeadlineWithSecondsEndsWithItsMinute(t *testing.T) {
	newDesk(t, map[string]string{
		"course.yaml": "version: 1\nlate_per_day: 0.1\ndue: 2026-11-19T23:59:59Z\n",
		"dl/HW_a_attempt_2026-11-19-23-59-59_MyPlayer.py": perfect,
		"dl/HW_b_attempt_2026-11-20-00-00-00_MyPlayer.py": perfect,
		"dl/HW_c_attempt_2026-11-20-23-59-30_MyPlayer.py": perfect,
	}).expect(Job{}, "a 100, b 90, c 90")
}
