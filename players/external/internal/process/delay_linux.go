package process

import (
	"runtime"
	"time"

	"github.com/prometheus/procfs"
)

// A wait measures the delay during one request, starting at the first call of Delay.
type wait struct {
	request  uint64
	began    time.Time
	lastLook time.Time
	threads  map[int]*thread

	reads   uint64        // the Process's count of reads at the last look
	waiting bool          // whether the program was waiting for us at the last look
	ours    time.Duration // how long the program has waited for us
	delay   time.Duration
}

// A thread holds the kernel's times for one thread, at our first look and at our last. It "ran"
// while it had a processor, and was "queued" while it waited for one.
type thread struct {
	firstRan, firstQueued time.Duration
	ran, queued           time.Duration
	// stalled is how long the thread has been ready to run while those times stood still. The
	// kernel adds that time to queued only when the thread next runs.
	stalled time.Duration
}

// Delay returns how long the machine has kept the program from running. It covers only the requests
// during which Delay was called. It is safe for concurrent use.
//
// A program that sleeps or blocks is not delayed. Nor is a program whose own threads compete for
// the processors, because the processor time that a program gets always counts as its own.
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

// lookAt updates the times of one thread. Gap is the time since the last look.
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
