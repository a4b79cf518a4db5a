package external

import (
	"context"
	"time"
)

// A delayer knows for how long a program was kept waiting, through no fault of its own.
type delayer interface{ Delay() time.Duration }

// withTimeLimit returns a context that ends when a program has used up limit. Delays do not count.
func withTimeLimit(ctx context.Context, running delayer, limit time.Duration) (context.Context, context.CancelFunc) {
	const interval = 50 * time.Millisecond
	limited, cancel := context.WithCancelCause(ctx)
	go func() {
		began := time.Now()
		var initialDelay time.Duration
		for check := 0; ; check++ {
			select {
			case <-limited.Done():
				return
			case <-time.After(interval):
			}

			delay := running.Delay()
			if check == 0 {
				initialDelay = delay
			}
			if time.Since(began)-(delay-initialDelay) >= limit {
				cancel(context.DeadlineExceeded)
			}
		}
	}()
	return limited, func() { cancel(nil) }
}
