package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/nimarena/nimarena/internal/prose"
)

const (
	barDelay   = 500 * time.Millisecond // A shorter run gets no bar.
	barRefresh = 150 * time.Millisecond
)

// startProgress draws a progress bar from what poll reports. Calling stop
// removes the bar. With a nil terminal it draws nothing.
func startProgress(terminal io.Writer, unit string, poll func() (done, total int)) (stop func()) {
	if terminal == nil {
		return func() {}
	}

	began, stopped := time.Now(), make(chan struct{})
	before, _ := poll()
	var wg sync.WaitGroup
	wg.Go(func() {
		select {
		case <-stopped:
			return
		case <-time.After(barDelay):
		}

		bars := mpb.New(mpb.WithOutput(terminal), mpb.WithWidth(24), mpb.WithRefreshRate(barRefresh))
		bar := bars.AddBar(0, mpb.AppendDecorators(decor.Any(func(s decor.Statistics) string {
			return progressStatus(unit, int(s.Current), int(s.Total), before, time.Since(began))
		})))
		for {
			done, total := poll()
			bar.SetTotal(int64(total), false)
			bar.SetCurrent(int64(done))
			select {
			case <-stopped:
				bar.Abort(true)
				bars.Wait()
				return
			case <-time.After(barRefresh):
			}
		}
	})
	return sync.OnceFunc(func() { close(stopped); wg.Wait() })
}

// progressStatus returns the text beside the bar. The count before is how much was done when the bar started.
func progressStatus(unit string, done, total, before int, elapsed time.Duration) string {
	s := fmt.Sprintf("%s/%s %s", prose.Number(done), prose.Number(total), unit)
	if done <= before {
		return s
	}

	rate := float64(done-before) / elapsed.Seconds()
	speed := fmt.Sprintf("%.1f", rate)
	if rate >= 100 {
		speed = prose.Number(int(rate))
	}
	left := time.Duration(min(float64(total-done)/rate, 1e9)) * time.Second
	return fmt.Sprintf("%s, %s/s, %v left", s, speed, left)
}
