package record_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/nimtest"
	"github.com/nimarena/nimarena/tournament/record"
)

// newEvent is the event of testdata/v1.jsonl.
func newEvent(t testing.TB, seed uint64) *tournament.Event {
	t.Helper()
	e, err := tournament.New(t.Context(), tournament.Setup{
		Config: tournament.Config{Games: 4, Seed: seed},
		Players: []tournament.Entrant{
			{Name: "Zoë <李>", ID: "v2", New: func() players.NimPlayer { return players.NewRandom(0) }},
			tournament.Enter(players.NewGenius), tournament.Enter(nimtest.NewPasser),
		},
	})
	require.NoError(t, err)
	return e
}

func sample(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/v1.jsonl")
	require.NoError(t, err)
	return string(data)
}

// withoutVersion takes the version out of a record, and the sums that depend on it.
func withoutVersion(text string) string {
	return regexp.MustCompile(`"version":\d|"sum":"\w+"`).ReplaceAllString(text, "")
}

func TestVersion1(t *testing.T) {
	e := newEvent(t, 7)
	var out strings.Builder
	w, err := record.NewWriter(&out, e)
	require.NoError(t, err)
	require.NoError(t, errors.Join(e.Run(t.Context()), w.Close()))
	require.Equal(t, withoutVersion(sample(t)), withoutVersion(out.String()))

	reformatted := "\ufeff" + strings.NewReplacer("\n", " \r\n\r\n", `":`, `": `, "ë", `\u00eb`).Replace(sample(t))
	for _, text := range []string{sample(t), strings.TrimSpace(sample(t)), reformatted, strings.ReplaceAll(sample(t), "\n", "\r")} {
		again, err := record.Read(t.Context(), strings.NewReader(text), nil)
		require.NoError(t, err)
		assert.Equal(t, e.Result(), again.Result())
	}
}

func TestVersion2HasTakes(t *testing.T) {
	for file, takes := range map[string]nim.TakeSet{"v2.jsonl": nim.NewTakeSet(2, 3), "v2-squares.jsonl": nim.Squares()} {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		require.NoError(t, err)
		read, err := record.Read(t.Context(), bytes.NewReader(data), nil)
		require.NoError(t, err)
		assert.Equal(t, nim.Rules{Takes: takes}, read.Setup().Rules)
		assert.Equal(t, 4, read.Result().Lengths.Games)

		fresh, err := tournament.New(t.Context(), read.Setup())
		require.NoError(t, err)
		var header strings.Builder
		_, err = record.NewWriter(&header, fresh)
		require.NoError(t, err)
		assert.Contains(t, header.String(), `"version":2`)
		assert.True(t, bytes.HasPrefix(data, []byte(header.String())))
	}
}

// The samples pin each way to choose starts, and the order of a large round robin.
func TestOldSchedulesStillRead(t *testing.T) {
	for file, games := range map[string]int{"v1-large.jsonl": 91, "v1-listed.jsonl": 6, "v1-all.jsonl": 8} {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		require.NoError(t, err)
		e, err := record.Read(t.Context(), bytes.NewReader(data), nil)
		require.NoError(t, err, file)
		assert.Equal(t, games, e.Result().Games)
	}
}

func TestDamageIsRefusedWithItsLine(t *testing.T) {
	lines := strings.SplitAfter(sample(t), "\n")
	edit := func(line int, from, to string) []string {
		edited := slices.Clone(lines)
		require.Contains(t, edited[line-1], from)
		edited[line-1] = strings.Replace(edited[line-1], from, to, 1)
		return edited
	}
	for want, edited := range map[string][]string{
		"line 1: the checksum":           edit(1, `"seed":7`, `"seed":8`),
		"line 1: the record has format":  edit(1, `"version":1`, `"version":3,"new":1`),
		"line 1: not a nimarena record":  {"hello\n"},
		"line 2: game 1: move 1 is":      edit(2, `"moves":[`, `"moves":[[0,9],`),
		"line 2: game 1: the moves make": edit(2, `"winner":1`, `"winner":0`),
		"line 3: the checksum":           edit(3, `"sum":"7c`, `"sum":"7d`),
		"line 3: game 2 should start":    edit(3, `"start":[`, `"start":[1,`),
		"line 3: game 3 stands where":    slices.Delete(slices.Clone(lines), 2, 3),
		"line 4: damaged":                edit(4, "}\n", "\n"),
		"line 6: the checksum":           edit(6, "nothing taken", "bad luck"),
		"line 13: the last line is cut":  edit(13, "\"}\n", ""),
		"line 14: a game after the end":  append(slices.Clone(lines), lines[12]),
	} {
		_, err := record.Read(t.Context(), strings.NewReader(strings.Join(edited, "")), nil)
		assert.ErrorContains(t, err, want)
	}
}

func TestResumeAfterAnyCut(t *testing.T) {
	whole, path := sample(t), filepath.Join(t.TempDir(), "r.jsonl")
	for cut := range len(whole) + 1 {
		if nearBreak := strings.Contains(whole[max(cut-1, 0):min(cut+1, len(whole))], "\n"); !nearBreak && cut%41 != 0 {
			continue
		}
		require.NoError(t, os.WriteFile(path, []byte(whole[:cut]), 0o600))
		e := newEvent(t, 7)
		w, err := record.Resume(t.Context(), path, e)
		require.NoError(t, err, "cut at %d", cut)
		require.NoError(t, errors.Join(e.Run(t.Context()), w.Close()))
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, withoutVersion(whole), withoutVersion(string(got)), "cut at %d", cut)
		_, err = record.Read(t.Context(), bytes.NewReader(got), nil)
		require.NoError(t, err, "cut at %d", cut)
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.jsonl")
	for text, want := range map[string]string{sample(t)[:900]: "its seed: 7; now: 8", "my notes": "not a nimarena record", `{"other":`: "not a nimarena record"} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := record.Create(path, newEvent(t, 7))
		require.ErrorIs(t, err, fs.ErrExist)
		_, err = record.Resume(t.Context(), path, newEvent(t, 8))
		require.ErrorContains(t, err, want)
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, text, string(got))
	}
}

type fullDisk struct{ room int }

var errFull = errors.New("no space left")

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errFull
	}
	return len(p), nil
}

func TestAFullDiskIsAnError(t *testing.T) {
	for _, games := range []int{10, 1e8} {
		e, err := tournament.New(t.Context(), tournament.Setup{
			Config: tournament.Config{Games: games}, Players: []tournament.Entrant{tournament.Enter(players.NewGenius), tournament.Enter(players.NewGreedy)},
		})
		require.NoError(t, err)
		w, err := record.NewWriter(&fullDisk{500}, e)
		require.NoError(t, err)
		if err := e.Run(t.Context()); games > 10 {
			require.ErrorIs(t, err, errFull)
		}
		require.ErrorIs(t, w.Close(), errFull)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, text string) {
		if e, err := record.Read(t.Context(), strings.NewReader(text), nil); err != nil {
			require.Regexp(t, `^line \d+: `, err.Error())
		} else {
			require.NotEmpty(t, e.Result().Verdict)
		}
	})
}

func Example() {
	ctx := context.Background()
	event, err := tournament.New(ctx, tournament.Setup{Players: []tournament.Entrant{
		tournament.Enter(players.NewGenius), tournament.Enter(players.NewGreedy),
	}})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer // record.Create takes a path
	w, err := record.NewWriter(&file, event)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(event.Run(ctx), w.Close()); err != nil {
		log.Fatal(err)
	}

	again, err := record.Read(ctx, &file, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(again.Result().Games)
	// Output: 1000
}

func TestOneRunHoldsARecord(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.jsonl")
	w, err := record.Create(path, newEvent(t, 7))
	require.NoError(t, err)
	for range 2 {
		_, err = record.Resume(t.Context(), path, newEvent(t, 7))
		require.ErrorContains(t, err, "another run is using it")
		require.NoError(t, w.Close())
		w, err = record.Resume(t.Context(), path, newEvent(t, 7))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
}

func TestGamesThatAreReadCanBeKept(t *testing.T) {
	var played, read []tournament.Game
	e := newEvent(t, 7)
	e.OnGame(func(g tournament.Game) error { played = append(played, g); return nil })
	require.NoError(t, e.Run(t.Context()))
	_, err := record.Read(t.Context(), strings.NewReader(sample(t)), func(g tournament.Game) error { read = append(read, g); return nil })
	require.NoError(t, err)
	assert.Equal(t, played, read)
}

func TestAnIDMayBeAnyBytes(t *testing.T) {
	withID := func(id string) *tournament.Event {
		s := newEvent(t, 7).Setup()
		s.Players[0].ID, s.ID, s.Command = id, "\xff", "caf\xe9"
		e, err := tournament.New(t.Context(), s)
		require.NoError(t, err)
		return e
	}
	path := filepath.Join(t.TempDir(), "games.jsonl")
	w, err := record.Create(path, withID("\x01\xfe"))
	require.NoError(t, err)
	require.NoError(t, w.Close())

	_, err = record.Resume(t.Context(), path, withID("\x01\xfd"))
	require.ErrorIs(t, err, record.ErrOtherSetup)
	w, err = record.Resume(t.Context(), path, withID("\x01\xfe"))
	require.NoError(t, err)
	require.NoError(t, w.Close())
}

func TestAnOddTournamentStillResumes(t *testing.T) {
	setup := tournament.Setup{Config: tournament.Config{Games: 3}, KeepOddGames: true, Players: []tournament.Entrant{
		tournament.Enter(players.NewGenius), tournament.Enter(players.NewGreedy), tournament.Enter(players.NewTakeOne),
	}}
	e, err := tournament.New(t.Context(), setup)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "r.jsonl")
	w, err := record.Create(path, e)
	require.NoError(t, err)
	require.NoError(t, w.Close())

	data, err := os.ReadFile(path)
	require.NoError(t, err)
	stored, err := record.ReadSetup(bytes.NewReader(data))
	require.NoError(t, err)
	stored.Players = setup.Players
	e, err = tournament.New(t.Context(), stored)
	require.NoError(t, err)
	w, err = record.Resume(t.Context(), path, e)
	require.NoError(t, err)
	require.NoError(t, errors.Join(e.Run(t.Context()), w.Close()))
	assert.Equal(t, 9, e.Result().Games)
}
