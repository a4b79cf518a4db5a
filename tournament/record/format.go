// Package record keeps an event's games in a file of JSON Lines: the set-up,
// then each game with its moves and ending. Reading a record referees every
// game again. Both directions stream.
package record

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"time"
	"unicode/utf8"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

const (
	formatName    = "nimarena-record"
	latestVersion = 2
)

// The lines have types of their own, so that the file stays as it is when the
// API grows. A field that is added to them must be omitted when empty.

type header struct {
	Format    string               `json:"format"`
	Version   int                  `json:"version"`
	Event     tournament.Format    `json:"event"`
	Players   []player             `json:"players"`
	Rules     nim.Rules            `json:"rules"`
	Piles     []int                `json:"piles"`
	Starts    tournament.Starts    `json:"starts"`
	Positions [][]int              `json:"positions,omitempty"`
	Games     int                  `json:"games"`
	Seed      uint64               `json:"seed"`
	MoveTime  int64                `json:"move_time_ns"`
	SPRT      *tournament.SPRT     `json:"sprt,omitempty"`
	Warnings  []tournament.Warning `json:"warnings,omitempty"`
	Command   string               `json:"command,omitempty"`
	ID        string               `json:"id,omitempty"`
	Sum       string               `json:"sum,omitempty"`
}

type player struct {
	Name string `json:"name"`
	ID   string `json:"id,omitempty"`
}

func (p player) String() string {
	if p.ID == "" {
		return p.Name
	}
	return p.Name + " (" + p.ID + ")"
}

type game struct {
	Game    int                 `json:"game"`
	Players [2]string           `json:"players"`
	Start   []int               `json:"start"`
	Moves   [][2]int            `json:"moves"`
	Winner  *int                `json:"winner"`
	Ending  string              `json:"ending"`
	Forfeit *tournament.Forfeit `json:"forfeit,omitempty"`
	Sum     string              `json:"sum,omitempty"`
}

func headerOf(s tournament.Setup) header {
	h := header{
		Format: formatName, Version: latestVersion, Event: s.Format, Rules: s.Rules, Piles: s.Piles,
		Starts: s.Starts, Positions: s.Positions,
		Games: s.Games, Seed: s.Seed, MoveTime: int64(s.MoveTime), SPRT: s.SPRT, Warnings: s.Warnings,
		Command: asText(s.Command), ID: asText(s.ID),
	}

	for _, p := range s.Players {
		h.Players = append(h.Players, player{p.Name, asText(p.ID)})
	}
	return h
}

// asText spells out a string that is not UTF-8, such as a raw hash. JSON would
// replace its bytes, and the line would no longer match its checksum.
func asText(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return prose.Safe(s)
}

func (h header) setup() tournament.Setup {
	s := tournament.Setup{Format: h.Event, Warnings: h.Warnings, Command: h.Command, ID: h.ID,
		KeepOddGames: true,
		Config: tournament.Config{
			Rules: h.Rules, Piles: h.Piles, Starts: h.Starts, Positions: h.Positions, Games: h.Games, Seed: h.Seed,
			MoveTime: time.Duration(h.MoveTime), SPRT: h.SPRT,
		}}

	for _, p := range h.Players {
		s.Players = append(s.Players, tournament.Entrant{Name: p.Name, ID: p.ID})
	}
	return s
}

func lineOf(g tournament.Game) game {
	line := game{Game: g.Number, Players: g.Players, Start: g.Start, Moves: make([][2]int, len(g.Moves)),
		Winner: &g.Winner, Ending: "last-stick"}
	for i, m := range g.Moves {
		line.Moves[i] = [2]int{m.Pile, m.Take}
	}

	if g.Winner == tournament.Nobody {
		line.Winner, line.Ending = nil, "abandoned"
	} else if g.Forfeit != nil {
		line.Forfeit, line.Ending = g.Forfeit, "forfeit"
	}
	return line
}

// game returns the line as a Game, and appends its moves to moves.
func (line *game) game(moves []nim.Move) tournament.Game {
	g := tournament.Game{Number: line.Game, Players: line.Players, Start: line.Start, Winner: tournament.Nobody,
		Forfeit: line.Forfeit}
	g.Moves = moves
	for _, m := range line.Moves {
		g.Moves = append(g.Moves, nim.Move{Pile: m[0], Take: m[1]})
	}

	if line.Winner != nil {
		g.Winner = *line.Winner
	}
	return g
}

// A chain is the checksum of all lines so far. It covers each line as it is
// written here, so a record that an editor has reformatted still matches.
type chain uint32

// link returns a line, which has no sum yet, as JSON, and the chain with it added.
func (c chain) link(line any) ([]byte, chain, error) {
	data, err := json.Marshal(line)
	return data, chain(crc32.Update(uint32(c), crc32.IEEETable, data)), err
}

// linkText adds a line that is byte for byte as a Writer wrote it, which saves marshalling it again.
// It reports false for any other text, and for a line whose sum does not match.
func (c chain) linkText(text []byte) (next chain, ok bool) {
	var ending [len(`,"sum":"12345678"}`)]byte
	body := text[:max(len(text)-len(ending), 0)]

	sum := crc32.Update(uint32(c), crc32.IEEETable, body)
	next = chain(crc32.Update(sum, crc32.IEEETable, closingBrace))
	return next, bytes.Equal(text[len(body):], next.appendEnding(ending[:0]))
}

var closingBrace = []byte("}")

func (c chain) String() string { return fmt.Sprintf("%08x", uint32(c)) }

// appendEnding appends what takes the place of a line's closing brace.
func (c chain) appendEnding(line []byte) []byte {
	var sum [4]byte
	binary.BigEndian.PutUint32(sum[:], uint32(c))
	line = append(line, `,"sum":"`...)
	line = hex.AppendEncode(line, sum[:])
	return append(line, `"}`...)
}
