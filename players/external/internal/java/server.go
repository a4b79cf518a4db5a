package java

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

const (
	// idleTime is how long a compiler is kept for the next bot.
	idleTime = 3 * time.Second
	// serverTime is far more than a bot takes. After it, javac by itself gets the job.
	serverTime = time.Minute
)

// A server is a running NimarenaCompiler.
type server struct {
	process *process.Process
	replies *bufio.Reader
	expiry  *time.Timer
}

// idleServers are those of one Host.
type idleServers struct {
	mu      sync.Mutex
	servers []*server
}

func (idle *idleServers) take() *server {
	idle.mu.Lock()
	defer idle.mu.Unlock()
	for len(idle.servers) > 0 {
		s := idle.servers[len(idle.servers)-1]
		idle.servers = idle.servers[:len(idle.servers)-1]
		if s.expiry.Stop() {
			return s
		}
	}
	return nil
}

func (idle *idleServers) put(h *build.Host, s *server) {
	idle.mu.Lock()
	defer idle.mu.Unlock()
	s.expiry = time.AfterFunc(idleTime, func() { h.Kill(s.process) })
	idle.servers = append(idle.servers, s)
}

var errServer = errors.New("the shared compiler gave no verdict")

// compileShared compiles in dir with a JVM that is kept for the next bot. If
// the error is errServer, nothing is known about the bot.
func (k jdk) compileShared(ctx context.Context, h *build.Host, adapter, dir string, args []string) error {
	messages := filepath.Join(dir, "messages")
	request := strings.Join(append([]string{messages}, args...), "\x00")
	// A shared compiler would have to be given the whole cache, which another user must not own.
	if strings.ContainsAny(request, "\r\n") || h.User != nil {
		return errServer
	}
	idle, _ := build.Once(&h.Memo, "java servers", func() (*idleServers, error) { return &idleServers{}, nil })
	s := idle.take()
	if s == nil {
		path := classPath(h.Cache.Scratch(), adapter)
		l := k.launch("java", append(compilerFlags(), "-cp", path, "NimarenaCompiler")...)
		l.View.Dir = h.Cache.Scratch()
		l.View.Writable = []string{l.View.Dir}
		l.View.Readable = append(l.View.Readable, adapter)
		p, err := h.Start(l, io.Discard)
		if err != nil {
			return err
		}
		s = &server{process: p, replies: bufio.NewReader(p)}
	}

	limited, cancel := context.WithTimeout(ctx, serverTime)
	defer cancel()
	unwatch := context.AfterFunc(limited, s.process.Kill)
	_, _ = fmt.Fprintln(s.process, request) // a failure shows in the reply
	reply, _ := s.replies.ReadString('\n')
	reply = strings.TrimSpace(reply)
	if !unwatch() || reply != "status 0" && reply != "status 1" {
		h.Kill(s.process)
		return errServer
	}
	idle.put(h, s)
	if reply == "status 0" {
		return nil
	}
	words, err := os.ReadFile(messages)
	if err != nil {
		return err
	}
	text := strings.ReplaceAll(string(words), dir+string(filepath.Separator), "")
	return build.Fail("does not compile", fmt.Sprintf("%.8000s", text))
}
