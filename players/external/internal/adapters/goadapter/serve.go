// Package goadapter speaks the nimarena protocol for a Go bot. This file is
// copied beside the bot and built with it, so it imports only the standard library.
package goadapter

import (
	"bufio"
	"context"
	"fmt"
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

// A Bot is what the adapter needs. Name, SetRules and Prepare are optional.
type Bot interface {
	Move(state []int) []int
}

// Serve answers requests until the input ends. The bot's code is in file. The
// program's arguments are the channel, and the memory limit in bytes or 0.
func Serve(construct func() Bot, file string) {
	in, out := os.Stdin, os.Stdout
	if os.Args[1] == "fds" {
		in, out = os.NewFile(3, "requests"), os.NewFile(4, "answers")
	} else {
		os.Stdin, _ = os.Open(os.DevNull)
		os.Stdout = os.Stderr
	}
	debug.SetMaxStack(64 << 20) // so that endless recursion fails soon
	checkMemory := func() {}
	if limit, _ := strconv.ParseInt(os.Args[2], 10, 64); limit > 0 {
		checkMemory = limitMemory(limit)
	}
	s := session{bot: construct(), file: file}
	requests := bufio.NewScanner(in)
	requests.Buffer(nil, 1<<20)
	for requests.Scan() {
		began := time.Now()
		if reply := s.handle(strings.Split(requests.Text(), " ")); reply != "" {
			if time.Since(began) > 20*time.Microsecond { // a quicker move has mapped no memory to speak of
				checkMemory()
			}
			fmt.Fprint(out, "\n"+strings.ReplaceAll(reply, "\n", " ")+"\n")
		}
	}
}

// limitMemory returns a check that ends the process if it is over the limit,
// and also runs it now and then. Linux alone lets one allocation of any size
// past RLIMIT_DATA, since Go maps it over addresses that it had reserved.
func limitMemory(limit int64) (check func()) {
	debug.SetMemoryLimit(limit / 2) // so that garbage does not count against the bot
	check = func() {
		mapped := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
		if metrics.Read(mapped); mapped[0].Value.Uint64() > uint64(limit) {
			fmt.Fprintln(os.Stderr, "out of memory")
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

type session struct {
	bot  Bot
	file string
	game []string // started at its first position, where a failure can be reported
}

func (s *session) handle(words []string) (reply string) {
	switch words[0] {
	case "nim":
		if named, ok := s.bot.(interface{ Name() string }); ok {
			return "name " + named.Name()
		}
		return "name"
	case "game":
		s.game = words
	case "position":
		return s.move(words[1], words[2:])
	}
	return ""
}

func (s *session) move(request string, piles []string) (reply string) {
	defer func() {
		if v := recover(); v != nil {
			reply = fmt.Sprintf("error %s panic: %.300s%s", request, fmt.Sprint(v), s.panicSite())
		}
	}()
	state := make([]int, len(piles))
	for i, word := range piles {
		state[i], _ = strconv.Atoi(word)
	}
	if s.game != nil {
		if err := s.startGame(state); err != nil {
			return fmt.Sprintf("error %s %v", request, err)
		}
		s.game = nil
	}
	line := []byte("move " + request)
	for _, size := range s.bot.Move(state) {
		line = strconv.AppendInt(append(line, ' '), int64(size), 10)
	}
	return string(line)
}

func (s *session) startGame(state []int) error {
	normal := s.game[1] == "normal"
	limit, _ := strconv.Atoi(s.game[2])
	seed, _ := strconv.ParseInt(s.game[3], 10, 64)
	rand.Seed(seed) //nolint:staticcheck // the bot uses the global generator; GODEBUG keeps Seed working
	if bot, ok := s.bot.(interface{ SetRules(bool, int) }); ok {
		bot.SetRules(normal, limit)
	}

	// A players.Preparer is known by its shape, as this file cannot import the type.
	prepare := reflect.ValueOf(s.bot).MethodByName("Prepare")
	if !prepare.IsValid() || prepare.Type().NumIn() != 2 || prepare.Type().NumOut() != 1 || prepare.Type().In(1).String() != "players.Game" {
		return nil
	}
	game := reflect.New(prepare.Type().In(1)).Elem()
	game.FieldByName("Rules").FieldByName("Normal").SetBool(normal)
	game.FieldByName("Rules").FieldByName("MaxTake").SetInt(int64(limit))
	game.FieldByName("Start").Set(reflect.ValueOf(append([]int(nil), state...)))
	game.FieldByName("Seed").SetUint(uint64(seed))
	err, _ := prepare.Call([]reflect.Value{reflect.ValueOf(context.Background()), game})[0].Interface().(error)
	return err
}

// panicSite names the innermost line of the bot's file that is on the stack.
func (s *session) panicSite() string {
	for depth := 0; ; depth++ {
		_, file, line, ok := runtime.Caller(depth)
		if !ok {
			return ""
		}
		if path.Base(file) == s.file {
			return fmt.Sprintf(" (%s:%d)", s.file, line)
		}
	}
}
