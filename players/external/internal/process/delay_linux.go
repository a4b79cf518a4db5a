package process

import (
	"runtime"
	"time"

	"github.com/prometheus/procfs"
)

// A wait is the measuring of one request, from the first time that it was looked at.
type wait struct {
	request  uint64
	began    time.Time
	lastLook time.Time
	threads  map[int]*thread

	reads   uint64        // at the last look
	waiting bool          // then, the next step was ours
	ours    time.Duration // how long the program has waited for us
	delay   time.Duration
}

// A thread holds the kernel's times for one, at the first look and at the last.
type thread struct {
	firstRan, firstQueued time.Duration
	ran, queued           time.Duration
	// stalled is how long it has been ready without any change in those times.
	// The kernel adds that to queued only when the thread next runs.
	stalled time.Duration
}

// Delay returns how long the machine has kept the program from running, over
// the requests during which Delay was called. It is safe for concurrent use.
//
// A program that sleeps or blocks is not delayed. Nor is one whose own threads
// crowd each other out: the processor time that it gets is always its own.
func (p *Process) Delay() time.Duration {
	u := &p.usage
	u.mu.Lock()
	defer u.mu.Unlock()
	now := time.Now()
	request := (p.writes.Load() + 1) / 2
	if u.wait == nil || u.wait.request != request {
		if u.wait != nil {
			u.delay += u.wait.delay
		}
		u.wait = &wait{request: request, began: now, lastLook: now, threads: map[int]*thread{}}
	}
	w := u.wait
	gap := now.Sub(w.lastLook)
	w.lastLook = now
	for _, m := range p.members() {
		for _, task := range m.threads() {
			w.lookAt(task, gap)
		}
	}

	// On a busy machine we may be slow ourselves, to send the request or to read the answer.
	reads := p.reads.Load()
	isWriting, isReading := p.writes.Load()%2 == 1, reads%2 == 1
	answerIsUnread := !isReading || hasUnread(p.out.pipe)
	waiting := p.spec.Terminal == nil && !isWriting && answerIsUnread
	if waiting && w.waiting && reads == w.reads {
		w.ours += gap
	}
	w.reads = reads
	w.waiting = waiting

	queued, ran := w.totals()
	w.delay = max(min(queued+w.ours, now.Sub(w.began)-ran), 0)
	return u.delay + w.delay
}

func (w *wait) lookAt(task procfs.Proc, gap time.Duration) {
	times, err := task.Schedstat()
	if err != nil {
		return // it has ended, or this kernel keeps no such times
	}
	ran, queued := time.Duration(times.RunningNanoseconds), time.Duration(times.WaitingNanoseconds)

	t := w.threads[task.PID]
	if t == nil {
		w.threads[task.PID] = &thread{firstRan: ran, firstQueued: queued, ran: ran, queued: queued}
		return
	}

	stat, _ := task.Stat()
	if stat.State == "R" && ran == t.ran && queued == t.queued {
		t.stalled += gap
	} else {
		t.stalled = 0
	}
	t.ran = ran
	t.queued = queued
}

// totals returns how long the threads have waited for a processor, and the
// least time in which an idle machine could have done their work.
func (w *wait) totals() (queued, ran time.Duration) {
	var all time.Duration
	for _, t := range w.threads {
		queued += t.queued - t.firstQueued + t.stalled
		ran = max(ran, t.ran-t.firstRan)
		all += t.ran - t.firstRan
	}
	return queued, max(ran, all/time.Duration(runtime.NumCPU()))
}
