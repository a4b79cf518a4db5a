package ledger

import (
	"maps"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
)

// Every student's results have the input of each script, but run.json stores each input only once.

// withSharedInputs returns a copy of the ledger in which the submissions refer to their inputs.
func (l Ledger) withSharedInputs() Ledger {
	l.Inputs = map[string]string{}
	keys := map[string]string{} // by the input

	stored := make([]*Submission, len(l.Submissions))
	for i, s := range l.Submissions {
		stored[i] = new(*s)
		results := *s.Results
		results.Runs = maps.Clone(results.Runs)
		stored[i].Results = &results
		stored[i].InputKeys = map[string]string{}

		for name, printed := range results.Runs {
			if printed.Input == "" {
				continue
			}
			if keys[printed.Input] == "" {
				keys[printed.Input] = submission.Hash([]byte(printed.Input))
			}

			key := keys[printed.Input]
			l.Inputs[key] = printed.Input
			stored[i].InputKeys[name] = key
			printed.Input = ""
			results.Runs[name] = printed
		}
	}

	l.Submissions = stored
	return l
}

// restoreInputs undoes withSharedInputs, in a ledger that was just read.
func (l *Ledger) restoreInputs() {
	for _, s := range l.Submissions {
		for name, key := range s.InputKeys {
			if printed, ok := s.Results.Runs[name]; ok {
				printed.Input = l.Inputs[key]
				s.Results.Runs[name] = printed
			}
		}
		s.InputKeys = nil
	}
	l.Inputs = nil
}
