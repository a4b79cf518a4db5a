package loopback

import (
	"context"

	"github.com/pkg/browser"
)

// The browser's own chatter must not mix with what a command prints.
func init() { browser.Stdout, browser.Stderr = nil, nil }

// Open shows the site in the user's browser, and does not wait for it.
// A failure is not reported, since the caller prints the address too.
func (s *Site) Open(context.Context) {
	go func() { _ = browser.OpenURL(s.Address()) }()
}
