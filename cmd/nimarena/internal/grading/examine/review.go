package examine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// review records a reason why the submission may deserve more than its results. If it loses points,
// the instructor then looks at it.
func (x *exam) review(reason string) {
	if !slices.Contains(x.results.ReviewReasons, reason) {
		x.results.ReviewReasons = append(x.results.ReviewReasons, reason)
	}
}

const skippedCode = "nimarena skipped part of the code to load the bot, so the bot may play better for its author"

// reviewFailures gives a reason for review if the submission has failed, and the
// cause may be its encoding or a file that nimarena did not grade.
func (x *exam) reviewFailures() {
	hasFailed := x.results.Problem != "" || x.failed(course.Compiles)
	for _, printed := range x.results.Runs {
		hasFailed = hasFailed || printed.Failure != ""
	}
	if hasFailed {
		x.reviewEncoding()
	}

	isBrokenOrIncomplete := hasFailed || x.failed(course.Files)
	if isBrokenOrIncomplete && len(x.contents.Unread) > 0 {
		x.review("a complete or working version may be in " + strings.Join(x.contents.Unread, ", or in "))
	}
}

// reviewRenamedBot is for code that does not compile although its bot plays. If the bot's file lacks
// the required name, as "MyPlayer (1).java" does, that name may be the only fault.
func (x *exam) reviewRenamedBot() {
	required := x.Chooser.RequiredBots()
	if len(required) == 0 || x.results.Builds != judge.Yes || submission.HasName(x.contents.Bot, required[0]) {
		return
	}

	x.review(fmt.Sprintf("nimarena took %s for %s, and its name may be why it does not compile",
		prose.SafeName(x.contents.Name(x.contents.Bot)), prose.SafeName(required[0])))
}

// reviewEncoding gives a reason for review for each source that is not text in the known encoding.
// Such a source may fail here, and still be correct on its author's computer.
func (x *exam) reviewEncoding() {
	for _, path := range x.contents.Own {
		if _, err := disk.DecodeText(submission.ReadFile(path), x.Chooser.Encoding); err != nil {
			x.review(fmt.Sprintf(
				"%s is not UTF-8, which may be why it fails: save it as UTF-8, or name its encoding with --encoding",
				prose.SafeName(x.contents.Name(path))))
		}
	}
}

// ReasonsForReview returns the reasons for review of a bot that is checked with no course file.
// Incomplete says whether some of its code was skipped, and failure is the text of any error or
// fault.
func ReasonsForReview(incomplete bool, failure string) (reasons []string) {
	if incomplete {
		reasons = append(reasons, skippedCode)
	}
	if name := missingPackage(failure); name != "" {
		reasons = append(reasons, needsPackage(name))
	}
	return reasons
}
