//go:build go1.21

// Package goadapter speaks the nimarena protocol for a Go bot. It is copied
// beside the bot and built with it, so it imports only the standard library.
// The build line lets it compile in a module of an older Go.
package goadapter

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand"
	"os"
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"
)

// A Move asks the bot for its move, and returns the results of that call.
type Move func(bot any, piles []int, n, k int, takes []int) []any

// Serve answers requests until the input ends. Construct creates the bot, whose methods Name,
// SetRules, SetTakes, Prepare, GameOver and Close are optional. Standard says whether its move
// returns the piles. Files are the names of its sources, for reporting where it panics.
//
// The program's arguments are the channel, and the memory limit in bytes, which is 0 for none.
func Serve(construct func() any, move Move, standard bool, files []string) {
	in, out := os.Stdin, os.Stdout
	if os.Args[1] == "fds" {
		in, out = os.NewFile(3, "requests"), os.NewFile(4, "answers")
	} else {
		os.Stdin, _ = os.Open(os.DevNull)
		os.Stdout = os.Stderr
	}

	debug.SetMaxStack(64 << 20) // so that endless recursion fails soon
	checkMemory := func() {}
	limit, _ := strconv.ParseInt(os.Args[2], 10, 64)
	if limit > 0 {
		checkMemory = limitMemory(limit)
	}

	s := session{construct: construct, move: move, standard: standard, files: files, out: out}
	requests := bufio.NewScanner(in)
	requests.Buffer(nil, 1<<20)
	for requests.Scan() {
		began := time.Now()
		reply := s.handle(strings.Split(requests.Text(), " "))
		if reply != "" {
			if time.Since(began) > 20*time.Microsecond { // a quicker move cannot have mapped much memory
				checkMemory()
			}
			s.send(reply)
		}
	}
	s.send(s.close())
}

// send writes a reply on a line of its own, even if the bot has printed part of a line.
func (s *session) send(reply string) {
	fmt.Fprint(s.out, "\n"+strings.ReplaceAll(reply, "\n", " ")+"\n")
}

// close lets the bot save. It reports a failure as an error of request 0.
func (s *session) close() (reply string) {
	defer s.replyToPanic("0", &reply)
	switch bot := s.bot.(type) {
	case interface{ Close() }:
		bot.Close()
	case io.Closer:
		if err := bot.Close(); err != nil {
			return fmt.Sprintf("error 0 %.300v", err)
		}
	}
	return ""
}

// limitMemory returns a function that ends the process if it is over the limit, and also calls that
// function regularly. Linux's own limit is not enough. It lets one allocation of any size pass,
// because Go maps that over addresses which it had already reserved.
func limitMemory(limit int64) (check func()) {
	debug.SetMemoryLimit(limit)           // so that garbage does not count against the bot
	maxMapped := limit + limit/4 + 16<<20 // with room for the runtime, and for garbage that is about to go
	check = func() {
		mapped := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
		metrics.Read(mapped)
		if mapped[0].Value.Uint64() > uint64(maxMapped) {
			fmt.Fprintln(os.Stderr, "fatal error: out of memory")
			os.Exit(1) //nolint:forbidigo // this is the bot's own process
		}
	}

	go func() {
		for range time.Tick(50 * time.Millisecond) {
			check()
		}
	}()
	return check
}

// half is the take limit which means that a move may take at most half of a pile.
const half = -2

type listener interface{ GameOver(won bool, state []int) }

// A session is one bot, and the state of its conversation with nimarena.
type session struct {
	construct func() any
	move      Move
	standard  bool
	files     []string
	out       io.Writer

	bot       any
	game      []string // the last "game" line, until its first position, where a failure can be reported
	maxTake   int
	takes     []int
	nextTakes []string // the allowed takes of the next game
}

// handle acts on one request, and returns the reply if there is one.
func (s *session) handle(words []string) (reply string) {
	switch words[0] {
	case "nim":
		return s.greet()
	case "game":
		s.game = words
		s.takes, _ = readPiles(s.nextTakes)
		s.nextTakes = nil
	case "takes":
		s.nextTakes = words[1:]
	case "position":
		return s.answer(words[1], words[2:])
	case "over":
		return s.gameOver(words[1] == "won", words[2:])
	}
	return ""
}

// greet creates a new bot, reports its optional methods, and returns the line with its name.
func (s *session) greet() string {
	s.bot = s.construct()
	if _, ok := s.bot.(listener); ok {
		fmt.Fprint(s.out, "\nnimarena listens GameOver\n")
	}

	switch s.bot.(type) {
	case interface{ Close() }, io.Closer:
		fmt.Fprint(s.out, "\nnimarena closes\n")
	}

	if named, ok := s.bot.(interface{ Name() string }); ok {
		return "name " + named.Name()
	}
	return "name"
}

// replyToPanic turns a panic into an error reply. Every method that calls the bot defers it.
func (s *session) replyToPanic(request string, reply *string) {
	v := recover()
	if v != nil {
		*reply = fmt.Sprintf("error %s panic: %.300s%s", request, fmt.Sprint(v), s.panicSite())
	}
}

// readPiles returns the sizes of the piles, and the largest size.
func readPiles(words []string) (piles []int, n int) {
	piles = make([]int, len(words))
	for i, word := range words {
		piles[i], _ = strconv.Atoi(word)
		n = max(n, piles[i])
	}
	return piles, n
}

// gameOver tells the bot a result, and answers that as request 0.
func (s *session) gameOver(won bool, words []string) (reply string) {
	defer s.replyToPanic("0", &reply)
	piles, _ := readPiles(words)
	s.bot.(listener).GameOver(won, piles)
	return "move 0"
}

// answer asks the bot for its move, and returns the reply to a position.
func (s *session) answer(request string, words []string) (reply string) {
	defer s.replyToPanic(request, &reply)
	piles, n := readPiles(words)
	if s.game != nil {
		if err := s.startGame(piles); err != nil {
			return fmt.Sprintf("error %s %v", request, err)
		}
		s.game = nil
	}

	k := s.maxTake
	switch k {
	case 0:
		k = n
	case half:
		k = max(n/2, 1)
	}

	line, err := appendResults([]byte("move "+request), s.move(s.bot, piles, n, k, append([]int(nil), s.takes...)))
	if err != nil {
		return fmt.Sprintf("error %s %.300v", request, err)
	}
	if !s.standard {
		line = appendPiles(append(line, " ;"...), piles)
	}
	return string(line)
}

// startGame seeds math/rand, and tells the bot the rules.
func (s *session) startGame(state []int) error {
	normal := s.game[1] == "normal"
	s.maxTake, _ = strconv.Atoi(s.game[2])
	seed, _ := strconv.ParseInt(s.game[3], 10, 64)
	rand.Seed(seed) //nolint:staticcheck // the bot uses the global generator; GODEBUG keeps Seed working

	setter, setsRules := s.bot.(interface{ SetRules(bool, int) })
	if setsRules {
		setter.SetRules(normal, s.maxTake)
	}

	taker, setsTakes := s.bot.(interface{ SetTakes([]int) })
	if setsTakes && len(s.takes) > 0 {
		taker.SetTakes(append([]int(nil), s.takes...))
	}
	return s.prepare(normal, state, seed)
}

// prepare calls the bot's Prepare method, if the bot is a players.Preparer.
func (s *session) prepare(normal bool, state []int, seed int64) error {
	// This package cannot import players.Preparer, so we recognise it by the method's signature.
	prepare := reflect.ValueOf(s.bot).MethodByName("Prepare")
	if !prepare.IsValid() || prepare.Type().String() != "func(context.Context, players.Game) error" {
		return nil
	}

	game := reflect.New(prepare.Type().In(1)).Elem()
	rules := game.FieldByName("Rules")
	rules.FieldByName("Normal").SetBool(normal)
	if len(s.takes) == 0 {
		rules.FieldByName("MaxTake").SetInt(int64(s.maxTake))
	} else if err := setTakes(rules.FieldByName("Takes"), s.takes); err != nil {
		return err
	}

	game.FieldByName("Start").Set(reflect.ValueOf(append([]int(nil), state...)))
	game.FieldByName("Seed").SetUint(uint64(seed))
	results := prepare.Call([]reflect.Value{reflect.ValueOf(context.Background()), game})
	err, _ := results[0].Interface().(error)
	return err
}

// setTakes fills in a nim.TakeSet.
func setTakes(field reflect.Value, takes []int) error {
	if !field.IsValid() {
		return errors.New("its version of package nim knows no allowed takes")
	}
	set := field.Addr().Interface().(interface{ UnmarshalJSON([]byte) error })
	return set.UnmarshalJSON([]byte(strings.ReplaceAll(fmt.Sprint(takes), " ", ",")))
}

// panicSite names the innermost line of the bot's files that is on the stack.
func (s *session) panicSite() string {
	for depth := 0; ; depth++ {
		_, file, line, ok := runtime.Caller(depth)
		if !ok {
			return ""
		}
		for _, own := range s.files {
			if path.Base(file) == own {
				return fmt.Sprintf(" (%s:%d)", own, line)
			}
		}
	}
}
