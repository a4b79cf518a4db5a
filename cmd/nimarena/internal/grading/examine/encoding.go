package examine

import (
	"fmt"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
)

// reviewBadBytes is for a submission that does not build or run. A source
// that is not text in the known encoding may be correct on its author's computer.
func (x *exam) reviewBadBytes() {
	for _, path := range x.contents.Own {
		if _, err := disk.DecodeText(submission.ReadFile(path), x.Chooser.Encoding); err != nil {
			x.results.ReviewReasons = append(x.results.ReviewReasons, fmt.Sprintf(
				"%s is not UTF-8, which may be why it fails: save it as UTF-8, or name its encoding with --encoding",
				prose.SafeName(x.contents.Name(path))))
		}
	}
}
