package loopback

import (
	"context"
	"os"
	"os/exec"
)

// Open shows the site in the user's browser, if there is one. BROWSER names the program.
func (s *Site) Open(ctx context.Context) {
	command := opener()
	if os.Getenv("BROWSER") != "" {
		command = []string{os.Getenv("BROWSER")}
	}
	if command == nil {
		return
	}
	// The browser outlives us. If it does not start, the address has been printed.
	browser := exec.CommandContext(context.WithoutCancel(ctx), command[0], append(command[1:], s.Address())...)
	go func() { _ = browser.Run() }()
}
