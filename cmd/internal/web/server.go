// Package web is the coach's face in a browser: one page, served on loopback.
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"

	"github.com/nimarena/nimarena/cmd/internal/loopback"
	"github.com/nimarena/nimarena/internal/prose"
)

const mostRequestBytes = 4 << 10

//go:embed assets
var assets embed.FS

// Serve serves the page until ctx ends, and then ends every game.
func Serve(ctx context.Context, site *loopback.Site, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	tabs := &tabs{ctx: ctx, options: options, run: rand.Text()}
	defer tabs.close()
	defer cancel()
	return site.Serve(ctx, routes(tabs))
}

func routes(tabs *tabs) http.Handler {
	files, _ := fs.Sub(assets, "assets") // the name is valid
	mux := http.NewServeMux()
	mux.Handle("GET /", loopback.Files(files))
	mux.HandleFunc("GET /api/choices", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, tabs.options.choices(tabs.run))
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
		answer := response{Game: game, Gone: errors.Is(err, errGone) || errors.Is(err, errRestarted)}
		if err != nil {
			answer.Problem = prose.Safe(err.Error())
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
	Gone    bool   `json:"gone,omitempty"` // only a new game can go on from here
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the tab may have closed
}
