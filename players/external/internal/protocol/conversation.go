// Package protocol is the referee's side of the line protocol that bots speak. The public part of
// the protocol is described in docs/bots.md. Our own adapters also answer the requests "list",
// "use" and "call", and send the extra lines of a [Greeting].
package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/nimarena/nimarena/players"
)

// maxLineSize is enough for an answer of 10,000 piles of ten digits, with room to spare.
const maxLineSize = 256 << 10

// ErrSilent means that the bot's output ended before its answer came.
var ErrSilent = errors.New("no more output")

// A Conversation is the exchange of lines with one process.
type Conversation struct {
	in       io.Writer
	out      *bufio.Reader
	log      io.Writer
	request  int    // the number of the last request
	outgoing []byte // lines that wait for the next request, so that a move needs only one write
	line     []byte // the buffer for a line that is too long for out's
}

// New starts a conversation with a bot that reads from in and writes to out. Any line from the bot
// that is not an answer goes to log.
func New(in io.Writer, out io.Reader, log io.Writer) *Conversation {
	return &Conversation{in: in, out: bufio.NewReaderSize(out, 16<<10), log: log}
}

// List asks an adapter to load the bot's file and list its functions. The adapter creates no bot
// yet.
func (c *Conversation) List() (Greeting, error) { return c.greet(Greeting{}, "list\n") }

// Greet asks for the bot's name, and returns g with everything that the bot said added. An adapter
// creates a new bot when it is greeted. Ref, if not empty, is the Ref of the [Function] to use as
// the move.
func (c *Conversation) Greet(g Greeting, ref string) (Greeting, error) {
	if ref != "" {
		c.queue("use " + ref + "\n")
	}
	return c.greet(g, "nim 1\n")
}

func (c *Conversation) greet(greeting Greeting, request string) (Greeting, error) {
	c.queue(request)
	c.Send()
	for {
		line, err := c.next()
		if err != nil {
			return greeting, err
		}

		word, rest := cutWord(line.text)
		if string(word) == "name" {
			greeting.Name = string(rest)
			return greeting, nil
		}

		if string(word) != "nimarena" || !greeting.add(rest) {
			c.pass(line)
		}
	}
}

// Announce queues the start of a game. The seed is cut to 31 bits, to fit any language's int.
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

// Over queues the result of a game. The result is sent with the next request.
func (c *Conversation) Over(won bool, state []int) {
	if won {
		c.queue("over won", state...)
	} else {
		c.queue("over lost", state...)
	}
	c.outgoing = append(c.outgoing, '\n')
}

// AwaitOver sends the queued result, and waits until the adapter has answered it as request 0. An
// adapter also reports a failure of the bot's close function as request 0.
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

// queue adds words and numbers to what will be sent. It does not end the line.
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

// await reads lines until the bot answers the wanted request.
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
		case err != nil || request != wanted: // the line is not for this request
		case string(word) == "move" && line.tooLong:
			return nil, badAnswer("%w: the answer is over %d kB long", players.ErrBadAnswer, maxLineSize>>10)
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

// Send sends the queued lines.
func (c *Conversation) Send() {
	_, _ = c.in.Write(c.outgoing) // if the bot has stopped reading, its answer will not come
	c.outgoing = c.outgoing[:0]
}

// A line is one line of the bot's output.
type line struct {
	raw     []byte
	text    []byte // without the space around it
	tooLong bool   // if set, raw is only the start, and the whole line is in the log already
}

// next reads one line. If the output has ended, the error is ErrSilent.
func (c *Conversation) next() (line, error) {
	var l line
	var err error
	l.raw, err = c.out.ReadSlice('\n')
	if err != nil && errors.Is(err, bufio.ErrBufferFull) {
		l, err = c.finishLong(l.raw)
	}

	l.text = bytes.TrimSpace(bytes.TrimPrefix(l.raw, []byte("\ufeff")))
	if err != nil {
		c.pass(l) // an unfinished line is no answer, since "move 1 12" may be the start of "move 1 123"
		return line{}, ErrSilent
	}
	return l, nil
}

// pass writes a line to the log.
func (c *Conversation) pass(l line) {
	if len(l.text) > 0 && !l.tooLong {
		_, _ = c.log.Write(l.raw)
	}
}

// finishLong reads the rest of a line that did not fit the buffer.
func (c *Conversation) finishLong(start []byte) (line, error) {
	c.line = append(c.line[:0], start...)
	tooLong := false
	for {
		more, err := c.out.ReadSlice('\n')
		if !tooLong && len(c.line)+len(more) > maxLineSize {
			tooLong = true
			_, _ = c.log.Write(c.line)
		}

		if tooLong {
			_, _ = c.log.Write(more)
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
