package protocol

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// maxListed bounds each list in a Greeting.
const maxListed = 2000

// A Greeting is the bot's name, and what its adapter reported while loading it. The adapter reports
// in lines of the form "nimarena WORD REST", which are not part of the public protocol. The comment
// on each field gives its WORD.
type Greeting struct {
	Name         string
	Types        []string    // "types": the bot's class, and those that it extends or implements
	Listener     string      // "listens": the bot's function that receives results
	Closes       bool        // "closes": whether the bot has a close function, in which it may save
	NoBot        string      // "nobot": why there is no move to call
	Functions    []Function  // "function": one of the bot's functions, as JSON
	Loading      string      // "loading": the place of the statement that is running, if any
	LoadingSince time.Time   // when that statement began
	Skipped      []Skip      // "skipped": a cause, a place and a detail, with tabs between
	Failed       LoadFailure // "failed": a kind and a place, with a tab between
}

// A Function is a function, a method or a constructor of the bot.
type Function struct {
	Name    string    `json:"name"`   // the name as a call writes it
	Params  []Param   `json:"params"` // the parameters that a caller must give
	Loose   bool      `json:"loose"`  // whether it also accepts one argument more, or one fewer
	Returns string    `json:"gives"`  // the Kind of its result, in a language with types
	Owner   *Function `json:"owner"`  // for a method, the constructor of its object

	// For a constructor, Fields are the variables of its object. For a plain or static function,
	// they are the variables of its file or class, and Holder is how a call refers to that file or
	// class.
	Fields []Param `json:"fields"`
	Holder string  `json:"holder"`

	// Ref, if set, identifies the function to the adapter, so that it can be chosen as the move.
	Ref           string `json:"ref"`
	Class         string `json:"class"` // the class that it is in, or that it constructs
	IsConstructor bool   `json:"makes"` // whether it is a constructor

	Imported bool `json:"imported"` // whether another file defines it
	Exported bool `json:"exported"` // whether the file exports it, or has it in its main class
	Public   bool `json:"public"`
	Base     bool `json:"base"` // whether another class of the file extends its class
}

// A Param is a parameter or a variable.
type Param struct {
	Name string `json:"name"`
	// Kind is list, int, bool, text, object, other or, if nothing is known, empty.
	Kind  string `json:"kind"`
	Class string `json:"class"` // of an object
	// Wrap, if set, is code that converts a value to the parameter's type. It has one %s for the
	// value.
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
	Cause  Cause  `json:"cause"`
	Place  string `json:"place"`  // such as "bot.py:12"
	Detail string `json:"detail"` // the statement's error, or the variables that it changed
}

// A Cause says why a statement was skipped.
type Cause string

// These are the causes. The adapters use the same words.
const (
	ReadsInput    Cause = "input"
	Exits         Cause = "exit"
	TooSlow       Cause = "slow"
	MissingModule Cause = "missing"
	Fails         Cause = "error"
)

// A LoadFailure is an error that kept the bot from loading. The adapter prints the error, and exits.
type LoadFailure struct {
	Kind  FailureKind // empty if the adapter reported no failure
	Place string      // such as "bot.py:12"; empty if it is unknown
}

// A FailureKind says what sort of error kept a bot from loading.
type FailureKind string

// These are the kinds. The adapters use the same words.
const (
	SyntaxError FailureKind = "syntax"
	ImportError FailureKind = "import"
	OtherError  FailureKind = "error"
)

// SkippedFor returns the statements that were skipped for one cause.
func (g Greeting) SkippedFor(cause Cause) []Skip {
	return slices.DeleteFunc(slices.Clone(g.Skipped), func(s Skip) bool { return s.Cause != cause })
}

// add records a line from the adapter, given without its first word. It reports whether it
// understood the line.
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
			g.Skipped = append(g.Skipped, Skip{Cause: Cause(cause), Place: place, Detail: detail})
		}
	case "failed":
		kind, place, _ := strings.Cut(string(rest), "\t")
		g.Failed = LoadFailure{Kind: FailureKind(kind), Place: place}
	default:
		return false
	}
	return true
}
