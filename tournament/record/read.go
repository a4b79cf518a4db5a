package record

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	fastjson "github.com/goccy/go-json"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// ErrTorn means that the last line was cut short, as by a kill. [Resume] fixes that.
var ErrTorn = errors.New("the last line is cut short")

var (
	errAltered  = errors.New("the checksum does not match: the line was changed or damaged")
	errNoRecord = errors.New("not a nimarena record, which starts with its set-up as JSON in UTF-8")
)

// atLine adds a line's number, counted from 1, to damage in it or to the referee's refusal of its game.
func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// Read referees every game of a record again, and returns the event as far as
// it was played. If onGame is not nil, it is called with each game.
func Read(ctx context.Context, in io.Reader, onGame func(tournament.Game) error) (*tournament.Event, error) {
	r := newTextReader(in)
	h, err := r.header()
	if err != nil {
		return nil, err
	}

	event, err := tournament.New(ctx, h.setup())
	if err != nil {
		return nil, r.refuse(err)
	}
	if onGame != nil {
		r.gamesAreKept = true
		event.OnGame(onGame)
	}
	if err := r.games(ctx, event); err != nil {
		return nil, err
	}
	return event, nil
}

// ReadSetup reads only the set-up. Its entrants have no constructors.
func ReadSetup(in io.Reader) (tournament.Setup, error) {
	h, err := newTextReader(in).header()
	return h.setup(), err
}

type reader struct {
	lines   *bufio.Scanner
	line    int
	read    int64 // bytes so far
	intact  int64 // bytes up to the end of the last line that was whole
	unended bool  // whether that line has no line break
	chain   chain

	game         game       // the line being read
	moves        []nim.Move // its moves
	gamesAreKept bool       // whether the event may have observers, who may keep a game
}

// newReader reads UTF-8, and counts its bytes.
func newReader(in io.Reader) *reader { return &reader{lines: scanLines(in)} }

// newTextReader decodes the text first, so its counts of bytes need not be places in the file.
func newTextReader(in io.Reader) *reader {
	return newReader(disk.NewTextReader(bufio.NewReaderSize(in, 64<<10)))
}

func (r *reader) refuse(err error) error { return atLine(max(r.line, 1), err) }

// next returns the next line that is not blank, with its line break, or io.EOF.
func (r *reader) next() ([]byte, error) {
	for {
		more := r.lines.Scan()
		err := r.lines.Err()
		if err != nil && errors.Is(err, bufio.ErrTooLong) {
			return nil, atLine(r.line+1, fmt.Errorf("the line is over %d MB long", maxLineSize>>20))
		}
		if err != nil || !more {
			return nil, cmp.Or(err, io.EOF)
		}

		data := r.lines.Bytes()
		r.line++
		r.read += int64(len(data))
		data = bytes.TrimPrefix(data, []byte(disk.BOM))
		if len(bytes.TrimSpace(data)) > 0 {
			return data, nil
		}
	}
}

// decode reads a line strictly, and tells a torn last line from other damage.
func (r *reader) decode(data []byte, into any) error {
	text := bytes.TrimRight(data, " \t\r\n\x00") // A crash can leave zeros at the end of a file.
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()

	err := decoder.Decode(into)
	if err == nil && decoder.InputOffset() < int64(len(text)) {
		err = errors.New("more follows the JSON value")
	}
	if err == nil {
		r.accept(data)
		return nil
	}

	line := r.line
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		if _, err := r.next(); errors.Is(err, io.EOF) {
			return atLine(line, ErrTorn)
		}
	}
	return atLine(line, fmt.Errorf("damaged: %w", err))
}

// accept notes that the file is intact up to the end of this line.
func (r *reader) accept(data []byte) {
	kept := len(data)
	for data[kept-1] == 0 {
		kept--
	}
	r.intact = r.read - int64(len(data)-kept)
	r.unended = data[kept-1] != '\n' && data[kept-1] != '\r'
}

// verify compares a line, without its sum, with that sum.
func (r *reader) verify(line any, sum string) error {
	var err error
	_, r.chain, err = r.chain.link(line)
	if err != nil || r.chain.String() != sum {
		return r.refuse(errAltered)
	}
	return nil
}

func (r *reader) header() (header, error) {
	var h header
	data, err := r.next()
	if errors.Is(err, io.EOF) {
		return h, r.refuse(fmt.Errorf("the record is empty: %w", ErrTorn))
	} else if err != nil {
		return h, err
	}

	var kind struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}

	const opening = `{"format":"` + formatName + `"`
	text := bytes.TrimSpace(data)
	isRecord := json.Unmarshal(data, &kind) == nil && kind.Format == formatName
	if isRecord && (kind.Version < 1 || kind.Version > latestVersion) {
		return h, r.refuse(fmt.Errorf("the record has format version %d, and this release reads versions 1 to %d",
			kind.Version, latestVersion))
	}

	mayBeTorn := bytes.HasPrefix(text, []byte(opening)) || bytes.HasPrefix([]byte(opening), text)
	if !isRecord && !mayBeTorn {
		return h, r.refuse(errNoRecord)
	}
	if err := r.decode(data, &h); err != nil {
		return h, err
	}

	sum := h.Sum
	h.Sum = ""
	return h, r.verify(h, sum)
}

// games gives the rest of the record to event.
func (r *reader) games(ctx context.Context, event *tournament.Event) error {
	for ctx.Err() == nil {
		data, err := r.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}

		if err := r.addGame(data, event); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// lineAsGame returns the game on the current line. Unless somebody may keep the game, it reuses its memory.
func (r *reader) lineAsGame() tournament.Game {
	g := r.game.game(r.moves[:0])
	r.moves = g.Moves
	if r.gamesAreKept {
		g.Start = slices.Clone(g.Start)
		g.Moves = append([]nim.Move(nil), g.Moves...)
	}
	return g
}

func (r *reader) addGame(data []byte, event *tournament.Event) error {
	line := &r.game
	*line = game{Start: line.Start[:0], Moves: line.Moves[:0]} // Their memory serves again.

	// A line whose bytes match its sum is as a Writer wrote it, so the fast decoder needs no further checks.
	if next, ok := r.chain.linkText(bytes.TrimRight(data, "\r\n")); ok && fastjson.Unmarshal(data, line) == nil {
		if err := event.Add(r.lineAsGame()); err != nil {
			return r.refuse(err)
		}
		r.chain = next
		r.accept(data)
		return nil
	}

	// Any other line was reformatted or damaged. The referee checks it first, since it can say what is wrong.
	if err := r.decode(data, line); err != nil {
		return err
	}
	if err := event.Add(r.lineAsGame()); err != nil {
		return r.refuse(err)
	}

	sum := line.Sum
	line.Sum = ""
	return r.verify(line, sum)
}
