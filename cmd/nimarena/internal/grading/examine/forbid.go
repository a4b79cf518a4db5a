package examine

import (
	"context"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players/external"
)

// checkForbidden keeps a bot from playing if it uses what the course forbids.
// Unless that use is certain, a person decides.
func (x *exam) checkForbidden(ctx context.Context, program *external.Program) error {
	use, err := program.FindUse(ctx, x.Course.Forbid...)
	if err != nil || use.Name == "" {
		return err
	}

	x.results.Problem = submission.Forbidden(use)
	switch {
	case use.Through != "":
		x.review("its moves may or may not come from " + use.Name + ": look at how it uses " + use.Through)
	case x.contents.HasMain():
		x.review("the bot's file has a main program too: check whether only that program uses " + use.Name)
	}
	return nil
}
