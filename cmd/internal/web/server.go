// Package web lets a person play with the coach in a browser. It serves one page, on loopback.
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

const maxRequestBytes = 4 << 10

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

// routes returns the handler for the page's files, and for the JSON requests that the page makes.
func routes(tabs *tabs) http.Handler {
	files, _ := fs.Sub(assets, "assets") // Sub fails only for an invalid name.
	mux := http.NewServeMux()
	mux.Handle("GET /", loopback.Files(files))
	mux.HandleFunc("GET /api/choices", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, tabs.options.choices(tabs.run))
	})

	mux.HandleFunc("POST /api/{action}", func(w http.ResponseWriter, r *http.Request) {
		var req request
		body := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes))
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

		status := http.StatusOK // A refused move or board is a normal answer.
		if errors.Is(err, errUnknownAction) {
			status = http.StatusNotFound
		}
		reply(w, status, answer)
	})
	return mux
}

// A response is the answer to an action, such as a move.
type response struct {
	Game    *view  `json:"game,omitempty"`
	Problem string `json:"problem,omitempty"`
	Gone    bool   `json:"gone,omitempty"` // whether the game is gone, so that a new one is needed
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The tab may have closed.
}
