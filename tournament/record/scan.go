package record

import (
	"bytes"
	"encoding/json"
	"hash/crc32"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// A scanner reads the usual line of a record: a game that ended by the last
// stick, byte for byte as a Writer writes it. That is many times faster than
// encoding/json, which takes every line that the scanner declines.
type scanner struct {
	names map[string]string // the players' names, by their JSON
	rest  []byte
	ok    bool

	start []int
	moves []nim.Move
}

func newScanner(players []player) *scanner {
	s := &scanner{names: map[string]string{}}
	for _, p := range players {
		quoted, _ := json.Marshal(p.Name) // a string always marshals
		s.names[string(quoted)] = p.Name
	}
	return s
}

// scan returns a line's game, whose slices are valid until the next call, and
// the chain with the line added. It declines a line whose sum does not match.
func (s *scanner) scan(line []byte, c chain) (g tournament.Game, next chain, ok bool) {
	s.rest = line
	s.ok = true
	s.expect(`{"game":`)
	g.Number = s.number()
	s.expect(`,"players":[`)
	g.Players[0] = s.name()
	s.expect(`,`)
	g.Players[1] = s.name()
	s.expect(`],"start":[`)
	g.Start = s.numbers()
	s.expect(`],"moves":[`)
	g.Moves = s.pairs()
	s.expect(`],"winner":`)
	g.Winner = s.number()
	s.expect(`,"ending":"last-stick"`)
	if !s.ok {
		return g, c, false
	}

	sum := crc32.Update(uint32(c), crc32.IEEETable, line[:len(line)-len(s.rest)])
	next = chain(crc32.Update(sum, crc32.IEEETable, closingBrace))
	var ending [len(`,"sum":"12345678"}`)]byte
	return g, next, bytes.Equal(bytes.TrimRight(s.rest, "\r\n"), next.appendEnding(ending[:0]))
}

var closingBrace = []byte("}")

func (s *scanner) expect(text string) {
	if len(s.rest) < len(text) || string(s.rest[:len(text)]) != text {
		s.ok = false
		return
	}
	s.rest = s.rest[len(text):]
}

// skip passes over b if it comes next.
func (s *scanner) skip(b byte) bool {
	if len(s.rest) == 0 || s.rest[0] != b {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

// number takes no sign, no leading zero, and no more digits than any int holds.
func (s *scanner) number() int {
	n, digits := 0, 0
	for digits < len(s.rest) && s.rest[digits]-'0' <= 9 {
		n = 10*n + int(s.rest[digits]-'0')
		digits++
	}
	if digits == 0 || digits > 9 || digits > 1 && s.rest[0] == '0' {
		s.ok = false
	}
	s.rest = s.rest[digits:]
	return n
}

func (s *scanner) name() string {
	end := 1
	for end < len(s.rest) && s.rest[end] != '"' {
		if s.rest[end] == '\\' {
			end++
		}
		end++
	}
	end = min(end+1, len(s.rest))
	name, known := s.names[string(s.rest[:end])]
	s.ok = s.ok && known
	s.rest = s.rest[end:]
	return name
}

func (s *scanner) numbers() []int {
	s.start = append(s.start[:0], s.number())
	for s.ok && s.skip(',') {
		s.start = append(s.start, s.number())
	}
	return s.start
}

func (s *scanner) pairs() []nim.Move {
	s.moves = s.moves[:0]
	for more := true; more && s.ok; more = s.skip(',') {
		var m nim.Move
		opened := s.skip('[')
		m.Pile = s.number()
		parted := s.skip(',')
		m.Take = s.number()
		s.ok = s.ok && opened && parted && s.skip(']')
		s.moves = append(s.moves, m)
	}
	return s.moves
}
