// Package protocol is the referee's side of the line protocol that bots speak.
package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/nimarena/nimarena/players"
)

// longestLine holds an answer of 10,000 piles of ten digits, with room to spare.
const longestLine = 256 << 10

// ErrSilent is a bot's output ending before its answer.
var ErrSilent = errors.New("no more output")

// A Conversation is the exchange of lines with one process.
type Conversation struct {
	in       io.Writer
	out      *bufio.Reader
	chatter  io.Writer
	request  int
	outgoing []byte // waits for the next request, so that a move is one write
	line     []byte
}

// New starts a conversation. Lines that are no answers go to chatter.
func New(in io.Writer, out io.Reader, chatter io.Writer) *Conversation {
	return &Conversation{in: in, out: bufio.NewReaderSize(out, 16<<10), chatter: chatter}
}

// List has an adapter load the bot's file and list its functions. It makes no bot yet.
func (c *Conversation) List() (Greeting, error) { return c.greet(Greeting{}, "list\n") }

// Greet asks for the bot's name, and adds to g what an adapter says before it. The adapter
// makes its bot anew, with the move that a [Function]'s Ref names, if there is one.
func (c *Conversation) Greet(g Greeting, ref string) (Greeting, error) {
	if ref != "" {
		c.queue("use " + ref + "\n")
	}
	return c.greet(g, "nim 1\n")
}

func (c *Conversation) greet(g Greeting, request string) (Greeting, error) {
	c.queue(request)
	c.Send()
	for {
		line, err := c.next()
		if err != nil {
			return g, err
		}
		word, rest := cutWord(line.text)
		if string(word) == "name" {
			g.Name = string(rest)
			return g, nil
		}
		if string(word) != "nimarena" || !g.add(rest) {
			c.pass(line)
		}
	}
}

// Announce starts a game. The seed is cut to fit any language's int.
func (c *Conversation) Announce(game players.Game) {
	ending := "game misere"
	if game.Rules.Normal {
		ending = "game normal"
	}
	limit := game.Rules.MaxTake
	takes := game.Rules.Takes.For(game.Start)
	if len(takes) > 0 {
		limit = takes[len(takes)-1]
		c.queue("takes", takes...)
		c.outgoing = append(c.outgoing, '\n')
	}
	c.queue(ending, limit, int(game.Seed&(1<<31-1)))
	c.outgoing = append(c.outgoing, '\n')
}

// Over says how a game ended. It goes out with whatever is sent next.
func (c *Conversation) Over(won bool, state []int) {
	if won {
		c.queue("over won", state...)
	} else {
		c.queue("over lost", state...)
	}
	c.outgoing = append(c.outgoing, '\n')
}

// AwaitOver sends that, and waits for an adapter to answer it as if it were request 0.
// It reports a failure to close in the same way.
func (c *Conversation) AwaitOver() error {
	c.Send()
	_, err := c.await(0)
	return err
}

// UseCall tells an adapter which of its calls to make from now on.
func (c *Conversation) UseCall(index int) {
	c.queue("call", index)
	c.outgoing = append(c.outgoing, '\n')
}

func (c *Conversation) queue(words string, numbers ...int) {
	c.outgoing = append(c.outgoing, words...)
	for _, n := range numbers {
		c.outgoing = append(c.outgoing, ' ')
		c.outgoing = strconv.AppendInt(c.outgoing, int64(n), 10)
	}
}

// Ask returns the bot's answer to a position, which is valid until the next call.
func (c *Conversation) Ask(state []int) (Answer, error) {
	c.request++
	c.queue("position", c.request)
	c.queue("", state...)
	c.outgoing = append(c.outgoing, '\n')
	c.Send()
	return c.await(c.request)
}

func (c *Conversation) await(wanted int) (Answer, error) {
	for {
		line, err := c.next()
		if err != nil {
			return nil, err
		}
		word, rest := cutWord(line.text)
		number, rest := cutWord(rest)
		request, err := strconv.Atoi(string(number))
		switch {
		case err != nil || request != wanted:
		case string(word) == "move" && line.tooLong:
			return nil, badAnswer("%w: the answer is over %d kB long", players.ErrBadAnswer, longestLine>>10)
		case string(word) == "move":
			return rest, nil
		case string(word) == "error" && len(rest) == 0:
			return nil, errors.New("it reported an error, and did not say what went wrong")
		case string(word) == "error":
			return nil, errors.New(string(rest))
		}
		c.pass(line)
	}
}

// Send sends what is waiting.
func (c *Conversation) Send() {
	_, _ = c.in.Write(c.outgoing) // a bot that has stopped reading shows it by its silence
	c.outgoing = c.outgoing[:0]
}

// A line is one from the bot.
type line struct {
	raw     []byte
	text    []byte // without the space around it
	tooLong bool   // then this is only its start, and all of it has gone to the chatter
}

func (c *Conversation) next() (line, error) {
	var l line
	var err error
	l.raw, err = c.out.ReadSlice('\n')
	if err != nil && errors.Is(err, bufio.ErrBufferFull) {
		l, err = c.finishLong(l.raw)
	}
	l.text = bytes.TrimSpace(bytes.TrimPrefix(l.raw, []byte("\ufeff")))
	if err != nil {
		c.pass(l) // a line cut off by the bot's death could pass for another answer
		return line{}, ErrSilent
	}
	return l, nil
}

func (c *Conversation) pass(l line) {
	if len(l.text) > 0 && !l.tooLong {
		_, _ = c.chatter.Write(l.raw)
	}
}

// finishLong reads the rest of a line that did not fit the buffer.
func (c *Conversation) finishLong(start []byte) (line, error) {
	c.line = append(c.line[:0], start...)
	tooLong := false
	for {
		more, err := c.out.ReadSlice('\n')
		if !tooLong && len(c.line)+len(more) > longestLine {
			tooLong = true
			_, _ = c.chatter.Write(c.line)
		}
		if tooLong {
			_, _ = c.chatter.Write(more)
		} else {
			c.line = append(c.line, more...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line{raw: c.line, tooLong: tooLong}, err
		}
	}
}

// cutWord returns the first word of text, and what follows the space after it.
func cutWord(text []byte) (word, rest []byte) {
	end := 0
	for end < len(text) && text[end] != ' ' && text[end] != '\t' {
		end++
	}
	next := end
	for next < len(text) && (text[next] == ' ' || text[next] == '\t') {
		next++
	}
	return text[:end], text[next:]
}
