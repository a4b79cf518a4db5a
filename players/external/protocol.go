package external

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/nimarena/nimarena/players"
)

// longestLine holds an answer of 10,000 piles of ten digits, with room to spare.
const longestLine = 256 << 10

// A conversation is the referee's side of the protocol with one process.
type conversation struct {
	in       io.Writer
	out      *bufio.Reader
	chatter  io.Writer
	request  int
	outgoing []byte // waits for the next request, so that a move is one write
	line     []byte
}

// errSilent is a bot's output ending before its answer.
var errSilent = errors.New("no more output")

func newConversation(in io.Writer, out io.Reader, chatter io.Writer) *conversation {
	return &conversation{in: in, out: bufio.NewReaderSize(out, 16<<10), chatter: chatter}
}

// greet returns the bot's name, which may be empty.
func (c *conversation) greet() (string, error) {
	c.outgoing = append(c.outgoing, "nim 1\n"...)
	var name string
	err := c.exchange(func(line []byte, _ bool) bool {
		word, rest := cutWord(line)
		name = string(rest)
		return string(word) == "name"
	})
	return name, err
}

// announce starts a game. The seed is cut to fit any language's int.
func (c *conversation) announce(game players.Game) {
	ending := "misere"
	if game.Rules.Normal {
		ending = "normal"
	}
	c.outgoing = fmt.Appendf(c.outgoing[:0], "game %s %d %d\n", ending, game.Rules.MaxTake, game.Seed&(1<<31-1))
}

// ask returns the bot's answer to a position, unchecked.
func (c *conversation) ask(state []int) (next []int, err error) {
	c.request++
	c.outgoing = strconv.AppendInt(append(c.outgoing, "position "...), int64(c.request), 10)
	for _, size := range state {
		c.outgoing = strconv.AppendInt(append(c.outgoing, ' '), int64(size), 10)
	}
	c.outgoing = append(c.outgoing, '\n')
	silent := c.exchange(func(line []byte, whole bool) bool {
		word, rest := cutWord(line)
		number, rest := cutWord(rest)
		if n, bad := strconv.Atoi(string(number)); bad != nil || n != c.request {
			return false
		}
		switch string(word) {
		case "move":
			next, err = parseMove(rest, whole, len(state))
		case "error":
			if err = errors.New("it reported an error"); len(rest) > 0 {
				err = errors.New(string(rest))
			}
		default:
			return false
		}
		return true
	})
	if silent != nil {
		return nil, silent
	}
	return next, err
}

// exchange sends what is waiting, and reads until a line is the answer. Every
// other line is chatter. Of a line that is not whole, only the start is offered.
func (c *conversation) exchange(isAnswer func(line []byte, whole bool) bool) error {
	_, _ = c.in.Write(c.outgoing) // a bot that has stopped reading shows it by its silence
	c.outgoing = c.outgoing[:0]
	for {
		line, err := c.out.ReadSlice('\n')
		whole := true
		if errors.Is(err, bufio.ErrBufferFull) {
			line, whole, err = c.readLong(line)
		}
		// A line cut off by the bot's death could pass for another answer.
		text := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		if err == nil && isAnswer(text, whole) {
			return nil
		}
		if len(text) > 0 && whole {
			_, _ = c.chatter.Write(line)
		}
		if err != nil {
			return errSilent
		}
	}
}

// readLong finishes a line that did not fit the buffer. Past longestLine, it goes to the chatter.
func (c *conversation) readLong(start []byte) (line []byte, whole bool, err error) {
	c.line, whole = append(c.line[:0], start...), true
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var more []byte
		if more, err = c.out.ReadSlice('\n'); whole && len(c.line)+len(more) <= longestLine {
			c.line = append(c.line, more...)
			continue
		}
		if whole {
			_, _ = c.chatter.Write(c.line)
			whole = false
		}
		_, _ = c.chatter.Write(more)
	}
	return c.line, whole, err
}

func parseMove(text []byte, whole bool, piles int) ([]int, error) {
	if !whole {
		return nil, fmt.Errorf("%w: the answer is over %d kB long", players.ErrBadAnswer, longestLine>>10)
	}
	next := make([]int, 0, piles)
	for rest := text; len(rest) > 0; {
		var word []byte
		word, rest = cutWord(rest)
		size, err := strconv.Atoi(string(word))
		if errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("%w in range: %.40s", players.ErrBadAnswer, word)
		} else if err != nil {
			return nil, fmt.Errorf("%w: %.100s", players.ErrBadAnswer, text)
		}
		next = append(next, size)
	}
	return next, nil
}

func cutWord(text []byte) (word, rest []byte) {
	end := 0
	for end < len(text) && text[end] != ' ' && text[end] != '\t' {
		end++
	}
	return text[:end], bytes.TrimSpace(text[end:])
}
