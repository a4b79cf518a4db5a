package cli

import (
	"cmp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

// quickCheck is how long a check may take before its first fault is worth showing ahead of the report.
const quickCheck = time.Second

// showProgress shows a bar, and the first fault, while checks with cfg run.
func (a *app) showProgress(cfg *judge.Config, hints advice.Hints) (stop func()) {
	var done, total atomic.Int64
	startBar := func() func() {
		return startProgress(a.Bars(), "answers", func() (int, int) { return int(done.Load()), int(total.Load()) })
	}
	stopBar := startBar()

	began := time.Now()
	var first *tournament.Forfeit
	shown := false
	showIfDue := func() {
		if first != nil && !shown && time.Since(began) > quickCheck {
			shown = true
			stopBar()
			a.Notef("%s\n", firstFault(first, hints))
			stopBar = startBar()
		}
	}

	cfg.OnFault = func(f *tournament.Forfeit) {
		first = cmp.Or(first, f)
		showIfDue()
	}
	cfg.OnProgress = func(answered, toAsk int) {
		done.Store(int64(answered))
		total.Store(int64(toAsk))
		showIfDue()
	}
	return func() { stopBar() } // The bar may have been replaced by then.
}

func firstFault(f *tournament.Forfeit, hints advice.Hints) string {
	if hints == advice.NoHints {
		return "Still checking. The first problem so far: " + string(f.Kind)
	}

	text := "Still checking. This is the first problem so far. " + f.String()
	if f.Kind == tournament.Timeout && f.Output != "" { // The last line says where the bot was stuck.
		text += "\n  > " + f.Output[strings.LastIndex(f.Output, "\n")+1:]
	}
	return text
}
