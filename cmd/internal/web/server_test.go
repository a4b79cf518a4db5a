package web

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

type counted struct {
	players.TakeOne
	open *atomic.Int64
}

func (c *counted) Close() error {
	c.open.Add(-1)
	return nil
}

func newTabs(ctx context.Context, open *atomic.Int64) *tabs {
	construct := func() players.NimPlayer {
		open.Add(1)
		return &counted{open: open}
	}
	load := func(context.Context, nim.Rules, []int) (tournament.Entrant, error) {
		return tournament.Entrant{Name: "Bot", New: construct}, nil
	}
	return &tabs{ctx: ctx, options: Options{Opponents: []Opponent{{Load: load}, {}}}}
}

func post(all *tabs, url, body string) *httptest.ResponseRecorder {
	r := httptest.NewRequestWithContext(all.ctx, http.MethodPost, url, strings.NewReader(body))
	w := httptest.NewRecorder()
	routes(all).ServeHTTP(w, r)
	return w
}

func TestBadRequestsAreRefused(t *testing.T) {
	all := newTabs(t.Context(), new(atomic.Int64))
	defer all.close()
	const game = `{"settings": {"piles": "3"}}`
	for _, c := range []struct {
		url, body string
		status    int
	}{
		{"/api/new", game, http.StatusOK},
		{"/api/new", strings.Repeat(" ", maxRequestBytes) + game, http.StatusBadRequest},
		{"/api/new", `{"settings": {"piles": "3", "opponent": "cmd:ls"}}`, http.StatusBadRequest},
		{"/api/run", game, http.StatusNotFound},
	} {
		assert.Equal(t, c.status, post(all, c.url, c.body).Code, "%.80v", c)
	}
	assert.Len(t, all.open, 1)
}

func TestOpenGamesAreBoundedAndApart(t *testing.T) {
	var open atomic.Int64
	all := newTabs(t.Context(), &open)
	var views []*view
	for range maxTabs + 1 {
		v, err := all.do("new", request{Settings: settings{Piles: "9"}})
		require.NoError(t, err)
		views = append(views, v)
	}
	assert.EqualValues(t, maxTabs, open.Load())
	_, err := all.do("show", request{Tab: views[0].Tab})
	require.ErrorIs(t, err, errGone)

	move := request{Tab: views[1].Tab, Revision: views[1].Revision, Take: 2}
	_, err = all.do("move", move)
	require.NoError(t, err)
	v, err := all.do("move", move)
	require.ErrorIs(t, err, errStale)
	assert.Equal(t, 6, v.Rows[0].Size)
	v, err = all.do("show", request{Tab: views[2].Tab})
	require.NoError(t, err)
	assert.Equal(t, 9, v.Rows[0].Size)

	all.close()
	assert.Zero(t, open.Load())
}

func FuzzRequest(f *testing.F) {
	f.Add(`{"settings": {"piles": "1 2 3", "maxTake": -2, "second": true, "opponent": 1, "names": ["a", "a"]}}`, 1, 1)
	f.Add(`{"settings": {"piles": "1000000000,0", "normal": true, "maxTake": 3}}`, -1, 4)
	f.Add(`{"settings": {"piles": "1 9", "takes": "2,5"}}`, 1, 3)
	f.Fuzz(func(t *testing.T, body string, pile, take int) {
		all := newTabs(t.Context(), new(atomic.Int64))
		defer all.close()
		var answer response
		require.NoError(t, json.Unmarshal(post(all, "/api/new", body).Body.Bytes(), &answer))
		require.NotEqual(t, answer.Game == nil, answer.Problem == "", "a game or a problem")
		if answer.Game == nil {
			return
		}
		rows := answer.Game.Rows
		legal := pile >= 0 && pile < len(rows) && take >= 1 && take <= rows[pile].Limit
		legal = legal && (rows[pile].Takes == nil || slices.Contains(rows[pile].Takes, take))
		_, err := all.do("move", request{Tab: answer.Game.Tab, Revision: answer.Game.Revision, Pile: pile, Take: take})
		assert.Equal(t, legal, err == nil, err)
	})
}
