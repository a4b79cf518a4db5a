package process

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// A wait is the measuring of one request, from the first time that it was looked at.
type wait struct {
	request  uint64
	began    time.Time
	lastLook time.Time
	threads  map[string]*thread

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
		u.wait = &wait{request: request, began: now, lastLook: now, threads: map[string]*thread{}}
	}
	w := u.wait
	gap := now.Sub(w.lastLook)
	w.lastLook = now
	for _, process := range p.processes() {
		for _, dir := range numbered(filepath.Join(process, "task")) {
			w.lookAt(dir, gap)
		}
	}

	// On a busy machine we may be slow ourselves, to send the request or to read the answer.
	reads := p.reads.Load()
	waiting := p.writes.Load()%2 == 0 && (reads%2 == 0 || hasUnread(p.out.pipe))
	if waiting && w.waiting && reads == w.reads {
		w.ours += gap
	}
	w.reads = reads
	w.waiting = waiting

	queued, ran := w.totals()
	w.delay = max(min(queued+w.ours, now.Sub(w.began)-ran), 0)
	return u.delay + w.delay
}

func (w *wait) lookAt(dir string, gap time.Duration) {
	data, _ := os.ReadFile(filepath.Join(dir, "schedstat"))
	var ran, queued time.Duration
	if _, err := fmt.Sscan(string(data), &ran, &queued); err != nil {
		return // it has ended, or this kernel keeps no such times
	}
	t := w.threads[dir]
	if t == nil {
		w.threads[dir] = &thread{firstRan: ran, firstQueued: queued, ran: ran, queued: queued}
		return
	}
	state, _ := stateAndParent(dir)
	if state == "R" && ran == t.ran && queued == t.queued {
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
