package cli

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nimarena/nimarena/cmd/internal/show/advice"
	"github.com/nimarena/nimarena/cmd/internal/show/progress"
	"github.com/nimarena/nimarena/cmd/internal/show/reword"
	"github.com/nimarena/nimarena/cmd/internal/show/tables"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

// quickCheck is how long a check may take before its first fault is worth showing ahead of the report.
const quickCheck = time.Second

// showProgress shows a bar, and the first fault, while checks with cfg run.
func (a *app) showProgress(cfg *judge.Config, hints advice.Hints) (stop func()) {
	var done, total atomic.Int64
	cfg.OnProgress = func(d, t int) {
		done.Store(int64(d))
		total.Store(int64(t))
	}
	startBar := func() func() {
		return progress.Start(a.Bars(), "answers", func() (int, int) { return int(done.Load()), int(total.Load()) })
	}
	stopBar := startBar()

	var first sync.Once
	stopped, late := make(chan struct{}), time.After(quickCheck)
	var showing sync.WaitGroup
	cfg.OnFault = func(f *judge.Fault) {
		text := firstFault(f, hints)
		first.Do(func() {
			showing.Go(func() {
				select {
				case <-stopped:
				case <-late:
					stopBar()
					a.Notef("%s\n", text)
					stopBar = startBar()
				}
			})
		})
	}
	return func() {
		close(stopped)
		showing.Wait()
		stopBar()
	}
}

func firstFault(f *judge.Fault, hints advice.Hints) string {
	const lead = "Still checking. The first fault so far: "
	if hints == advice.NoHints {
		return lead + string(f.Kind)
	}
	text := lead + reword.Text(tables.Forfeit((*tournament.Forfeit)(f)))
	if f.Kind == tournament.Timeout && f.Output != "" { // its last line says where the bot was stuck
		text += "\n  > " + f.Output[strings.LastIndex(f.Output, "\n")+1:]
	}
	return text
}
