// Package web is the coach's face in a browser: one page, served on loopback.
package web

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/nimarena/nimarena/internal/plain"
)

const mostRequestBytes = 4 << 10

//go:embed assets
var assets embed.FS

// Listen opens a port on loopback. Port 0 is any that is free.
func Listen(ctx context.Context, port int) (net.Listener, error) {
	var config net.ListenConfig
	return config.Listen(ctx, "tcp4", fmt.Sprintf("127.0.0.1:%d", port))
}

// Serve serves the page until ctx ends, and then ends every game.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	tabs := &tabs{ctx: ctx, options: options}
	defer tabs.close()
	defer cancel()
	server := &http.Server{
		Handler: ownPageOnly(routes(tabs)), ReadTimeout: 10 * time.Second, IdleTimeout: time.Minute,
		MaxHeaderBytes: 64 << 10, // other programs on localhost share their cookies
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	err := server.Serve(listener)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func routes(tabs *tabs) http.Handler {
	files, _ := fs.Sub(assets, "assets") // the name is valid
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		// Windows would take these from its registry, where they are often wrong.
		kinds := map[string]string{".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
		w.Header().Set("Content-Type", cmp.Or(kinds[path.Ext(r.URL.Path)], "text/html"))
		http.FileServerFS(files).ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /api/choices", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, tabs.options.choices())
	})
	mux.HandleFunc("POST /api/{action}", func(w http.ResponseWriter, r *http.Request) {
		var req request
		body := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostRequestBytes))
		body.DisallowUnknownFields()
		if err := body.Decode(&req); err != nil {
			reply(w, http.StatusBadRequest, response{Problem: "cannot read the request: " + err.Error()})
			return
		}
		game, err := tabs.do(r.PathValue("action"), req)
		answer := response{Game: game}
		if err != nil {
			answer.Problem = plain.Text(err.Error())
		}
		status := http.StatusOK // a refused move or board is an answer like any other
		if errors.Is(err, errUnknownAction) {
			status = http.StatusNotFound
		}
		reply(w, status, answer)
	})
	return mux
}

type response struct {
	Game    *view  `json:"game,omitempty"`
	Problem string `json:"problem,omitempty"`
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the tab may have closed
}

// ownPageOnly refuses requests from other sites, and for other names that lead to this address.
func ownPageOnly(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		origin := r.Header.Get("Origin")
		if host != "127.0.0.1" && host != "localhost" || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "nimarena answers only its own page, at the address that it printed", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
