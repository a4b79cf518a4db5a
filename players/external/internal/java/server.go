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
	// serverTime is far more than compiling a bot takes. After that long, we run plain javac
	// instead.
	serverTime = time.Minute
)

// A server is a running NimarenaCompiler.
type server struct {
	process *process.Process
	replies *bufio.Reader
	expiry  *time.Timer
}

// idleServers holds the servers of one Host that are waiting for work.
type idleServers struct {
	mu      sync.Mutex
	servers []*server
}

// take returns a server that has not expired, or nil if there is none.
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

// put keeps a server for idleTime, and then kills it.
func (idle *idleServers) put(h *build.Host, s *server) {
	idle.mu.Lock()
	defer idle.mu.Unlock()
	s.expiry = time.AfterFunc(idleTime, func() { h.Kill(s.process) })
	idle.servers = append(idle.servers, s)
}

// startServer starts a NimarenaCompiler from the adapter's classes.
func (k jdk) startServer(host *build.Host, adapter string) (*server, error) {
	scratch := host.Cache.Scratch()
	launch := k.launch("java", append(compilerFlags(), "-cp", classPath(scratch, adapter), "NimarenaCompiler")...)
	launch.View.Dir = scratch
	launch.View.Writable = []string{scratch}
	launch.View.Readable = append(launch.View.Readable, adapter)

	p, err := host.Start(launch, io.Discard)
	if err != nil {
		return nil, err
	}
	return &server{process: p, replies: bufio.NewReader(p)}, nil
}

// ask sends a request, and returns the reply. It returns "" if the server has died or is too slow.
func (s *server) ask(ctx context.Context, request string) string {
	limited, cancel := context.WithTimeout(ctx, serverTime)
	defer cancel()
	stopWatching := context.AfterFunc(limited, s.process.Kill)

	_, _ = fmt.Fprintln(s.process, request) // a failure shows in the reply
	reply, _ := s.replies.ReadString('\n')
	if isInTime := stopWatching(); !isInTime {
		return ""
	}
	return strings.TrimSpace(reply)
}

var errServer = errors.New("the shared compiler gave no verdict")

// compileShared compiles in dir, with a JVM that is kept for the next bot. The error errServer
// means that this did not work, and says nothing about the bot.
func (k jdk) compileShared(ctx context.Context, host *build.Host, adapter, dir string, args []string) error {
	messages := filepath.Join(dir, "messages")
	request := strings.Join(append([]string{messages}, args...), "\x00")

	// A request must fit on one line. Also, the server writes all over the scratch folder, which we
	// must not hand to another user.
	if strings.ContainsAny(request, "\r\n") || host.User != nil {
		return errServer
	}

	idle, _ := build.Once(&host.Memo, "java servers", func() (*idleServers, error) { return &idleServers{}, nil })
	s := idle.take()
	if s == nil {
		var err error
		if s, err = k.startServer(host, adapter); err != nil {
			return err
		}
	}

	reply := s.ask(ctx, request)
	if reply != "status 0" && reply != "status 1" {
		host.Kill(s.process)
		return errServer
	}

	idle.put(host, s)
	if reply == "status 0" {
		return nil
	}

	output, err := os.ReadFile(messages)
	if err != nil {
		return err
	}
	text := strings.ReplaceAll(string(output), dir+string(filepath.Separator), "")
	return build.Fail("does not compile", fmt.Sprintf("%.8000s", text))
}
