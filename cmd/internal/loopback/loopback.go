// Package loopback serves a page to the browser of the person at this computer, and to no other site.
package loopback

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"time"
)

// A Site is an open port, and the path under which it is served.
type Site struct {
	listener net.Listener
	prefix   string
}

// Listen opens a port on loopback. Port 0 means any free port.
func Listen(ctx context.Context, port int) (*Site, error) {
	var config net.ListenConfig
	listener, err := config.Listen(ctx, "tcp4", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, err
	}
	return &Site{listener: listener}, nil
}

// RequireToken puts a secret into the address, which keeps out other users of this computer.
// The handler never sees it, so its pages must link by relative addresses.
func (s *Site) RequireToken(token string) { s.prefix = "/" + token }

// Port returns the number of the open port.
func (s *Site) Port() int { return s.listener.Addr().(*net.TCPAddr).Port }

// Address returns what to open in a browser.
func (s *Site) Address() string { return fmt.Sprintf("http://%v%s/", s.listener.Addr(), s.prefix) }

// Serve serves until ctx ends, and then returns the context's error.
// If the server fails before that, Serve returns the server's error.
func (s *Site) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler:        ownPageOnly(http.StripPrefix(s.prefix, handler)),
		ReadTimeout:    10 * time.Second,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 64 << 10, // A browser also sends the cookies of other programs on localhost.
	}

	stop := context.AfterFunc(ctx, func() { _ = server.Close() })
	defer stop()
	err := server.Serve(s.listener)
	return cmp.Or(ctx.Err(), err)
}

// ownPageOnly refuses requests that come from other sites. It also refuses any host name but
// its own, because another site could point its name at this address (DNS rebinding).
func ownPageOnly(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}

		origin := r.Header.Get("Origin")
		isLocalName := host == "127.0.0.1" || host == "localhost"
		isOwnOrigin := origin == "" || origin == "http://"+r.Host
		if !isLocalName || !isOwnOrigin {
			http.Error(w, "nimarena answers only its own page, at the address that it printed", http.StatusForbidden)
			return
		}

		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// Files serves a page's HTML, scripts, styles and SVG images.
func Files(files fs.FS) http.Handler {
	// On Windows, Go would take the content types from the registry, where they are often wrong.
	contentTypes := map[string]string{
		".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml",
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", cmp.Or(contentTypes[path.Ext(r.URL.Path)], "text/html"))
		http.FileServerFS(files).ServeHTTP(w, r)
	})
}
