package protocol

import (
	"encoding/json"
	"strings"
	"time"
)

// maxListed bounds each list in a Greeting.
const maxListed = 2000

// A Greeting is the bot's name, and what its adapter said while loading it, in
// lines of the form "nimarena WORD REST". These lines are private to our adapters.
type Greeting struct {
	Name         string
	Types        []string   // "types": the bot's class, and those that it extends or implements
	Listener     string     // "listens": the function that is told of results, each of which is then answered
	Closes       bool       // "closes": it has a function that is called last, in which it may save
	NoBot        string     // "nobot": why there is no move to call
	Functions    []Function // "function": as JSON, one that the bot defines
	Loading      string     // "loading": the place of the statement that is running, if any
	LoadingSince time.Time
	Skipped      []Skip // "skipped": a cause, a place and a detail, with tabs between
}

// A Function is a function, a method or a constructor of the bot.
type Function struct {
	Name   string    `json:"name"`   // as a call writes it
	Params []Param   `json:"params"` // those that a caller must give
	Loose  bool      `json:"loose"`  // it can also be called with one more, or one less
	Gives  string    `json:"gives"`  // the Kind of its result, in a language with types
	Owner  *Function `json:"owner"`  // the constructor of the object that it needs

	// Fields are the variables of a constructor's object, or else those of Holder, a function's file or class.
	Fields []Param `json:"fields"`
	Holder string  `json:"holder"`

	// Ref, if set, is what to tell the adapter to make it the bot's move.
	Ref   string `json:"ref"`
	Class string `json:"class"` // that it is in, or makes
	Makes bool   `json:"makes"` // it is a constructor

	Imported bool `json:"imported"` // another file defines it
	Exported bool `json:"exported"` // the file puts it forward: it exports it, or it is in the main class
	Public   bool `json:"public"`
	Base     bool `json:"base"` // another class of the file extends its class
}

// A Param is a parameter or a variable.
type Param struct {
	Name string `json:"name"`
	// Kind is list, int, bool, text, object, other or, if nothing is known, empty.
	Kind  string `json:"kind"`
	Class string `json:"class"` // of an object
	// Wrap, if set, turns the piles or null into an argument. It holds one %s.
	Wrap string `json:"wrap"`
}

func (f Function) String() string {
	var names []string
	for _, p := range f.Params {
		names = append(names, p.Name)
	}
	text := f.Name + "(" + strings.Join(names, ", ") + ")"
	if f.Owner != nil {
		return f.Owner.String() + "." + text
	}
	return text
}

// A Skip is a top-level statement that was skipped in order to load the bot.
type Skip struct {
	Cause  string `json:"cause"` // input, exit, slow, missing or error
	Place  string `json:"place"` // such as "bot.py:12"
	Detail string `json:"detail"`
}

// add takes a line without its first word, and reports whether it was understood.
func (g *Greeting) add(line []byte) bool {
	word, rest := cutWord(line)
	switch string(word) {
	case "types":
		g.Types = strings.Fields(string(rest))
	case "listens":
		g.Listener = string(rest)
	case "closes":
		g.Closes = true
	case "nobot":
		g.NoBot = string(rest)
	case "loading":
		g.Loading = string(rest)
		g.LoadingSince = time.Now()
	case "function":
		var f Function
		if json.Unmarshal(rest, &f) == nil && len(g.Functions) < maxListed {
			g.Functions = append(g.Functions, f)
		}
	case "skipped":
		cause, more, _ := strings.Cut(string(rest), "\t")
		place, detail, _ := strings.Cut(more, "\t")
		if len(g.Skipped) < maxListed {
			g.Skipped = append(g.Skipped, Skip{cause, place, detail})
		}
	default:
		return false
	}
	return true
}
