package web

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/nim"
)

// maxTabs bounds the open games, each of which may hold a bot's process.
const maxTabs = 16

var (
	errUnknownAction = errors.New("there is no such action")
	errGone          = errors.New("this game was closed because too many games were open: start a new one")
	errRestarted     = errors.New("nimarena was started again, and this game ended when it stopped")
	errStale         = errors.New("the game changed before your click arrived: look at the board, and try again")
)

// A request is the body of each call that the page makes.
type request struct {
	Run      string   `json:"run"` // the run of the command that gave the page its choices
	Tab      string   `json:"tab"`
	Revision int      `json:"revision"` // the revision of the view that the person acted on
	Settings settings `json:"settings"`
	Pile     int      `json:"pile"`
	Take     int      `json:"take"`
}

// A tab holds the games in one tab of a browser.
type tab struct {
	id string

	mu       sync.Mutex
	series   coach.Series
	game     *coach.Game // nil once the tab is closed
	settings settings
	revision int
}

// tabs holds the open tabs.
type tabs struct {
	ctx     context.Context // the context of the games, which outlive requests
	options Options
	run     string // tells this run of the command from an earlier one on the same port

	mu   sync.Mutex
	open []*tab // the one used last is at the end
}

// do performs an action and returns the game's new view. It may return both a view and an error.
func (all *tabs) do(action string, req request) (*view, error) {
	if !slices.Contains([]string{"new", "show", "move", "undo"}, action) {
		return nil, errUnknownAction
	}
	if req.Run != all.run {
		return nil, errRestarted
	}
	if action == "new" {
		return all.newGame(req)
	}

	t := all.find(req.Tab)
	if t == nil {
		return nil, errGone
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.game == nil {
		return nil, errGone
	}
	if action != "show" && req.Revision != t.revision {
		return t.view(), errStale
	}

	if action == "undo" {
		t.revision++
		t.game.Undo()
	}
	err := t.game.Resume(all.ctx)
	if err == nil && action == "move" {
		t.revision++
		err = t.game.Move(nim.Move{Pile: req.Pile, Take: req.Take})
	}
	return t.view(), err
}

func (all *tabs) newGame(req request) (*view, error) {
	cfg, err := all.options.config(all.ctx, req.Settings)
	if err != nil {
		return nil, err
	}
	t := all.find(req.Tab)
	if t == nil {
		t = all.add()
	}
	t.mu.Lock()
	defer t.mu.Unlock()

	// A score is between two players, so it follows them if they change places, and ends if one leaves.
	before, now := t.settings.people(), req.Settings.people()
	isSamePair := !cfg.TwoPeople() || isSame(before, now)
	isSwapped := !isSamePair && isSame(before, [2]string{now[1], now[0]})
	isNewPair := !isSamePair && !isSwapped
	if req.Settings.Opponent != t.settings.Opponent || isNewPair {
		t.series.Close()
		t.series = coach.Series{}
	}

	t.revision++
	t.settings = req.Settings
	t.game = t.series.Next(cfg)
	if isSwapped {
		t.series.SwapSides()
	}
	err = t.game.Resume(all.ctx)
	return t.view(), err
}

// isSame reports whether two pairs of names are the same people in the same places.
func isSame(a, b [2]string) bool {
	return strings.EqualFold(a[0], b[0]) && strings.EqualFold(a[1], b[1])
}

// find returns the tab with an ID, or nil, and marks it as the one used last.
func (all *tabs) find(id string) *tab {
	all.mu.Lock()
	defer all.mu.Unlock()
	i := slices.IndexFunc(all.open, func(t *tab) bool { return t.id == id })
	if i < 0 {
		return nil
	}
	t := all.open[i]
	all.open = append(slices.Delete(all.open, i, i+1), t)
	return t
}

// add opens a tab. If there are then too many, it closes the least recently used one.
func (all *tabs) add() *tab {
	t := &tab{id: rand.Text()}
	var oldest *tab
	all.mu.Lock()
	all.open = append(all.open, t)
	if len(all.open) > maxTabs {
		oldest = all.open[0]
		all.open = all.open[1:]
	}
	all.mu.Unlock()

	if oldest != nil {
		oldest.close()
	}
	return t
}

func (all *tabs) close() {
	all.mu.Lock()
	defer all.mu.Unlock()
	var closing sync.WaitGroup
	for _, t := range all.open {
		closing.Go(t.close)
	}
	closing.Wait()
	all.open = nil
}

func (t *tab) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.series.Close()
	t.game = nil
}
