package external

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	defaultMemory    = 1 << 30
	defaultStartTime = 30 * time.Second
)

// Options apply to all the programs of a Builder. The zero value is ready to use.
type Options struct {
	// Include lists folders of code that every bot may use, such as a course's NimPlayer.java.
	Include []string
	// Memory is the limit on each bot's data, in bytes. The default is 1 GiB.
	// A negative value means no limit.
	Memory int64
	// StartTime is how long a bot may take to start in [Builder.Build]. The default is 30 seconds.
	StartTime time.Duration
	// CacheDir is where builds are kept. The default is nimarena in the user's cache folder.
	CacheDir string
	// Encoding, such as windows-1251, is used for sources that are neither UTF-8 nor UTF-16.
	// Without it, the bytes that cannot be read become replacement characters.
	Encoding string

	// Sandbox builds and runs each bot under bubblewrap, away from the user's files and the network.
	Sandbox bool
	// Private runs each bot in a copy of its files. A Sandbox always does so.
	Private bool
	// Unprivileged runs everything as the user nobody, if this process is root and there is no Sandbox.
	// That user must be able to read the bots' files and the toolchains.
	Unprivileged bool
	// NoSaving keeps a bot that learns from changing what it has saved. Its close function
	// is never called. If it receives results, it runs in a copy of its files.
	NoSaving bool

	// Call is an expression in the bot's language that is evaluated for each move, such as
	// choose(n, k). It may use the names in the bot's file, and also piles, n (the size of the
	// only pile), k (the most that a move may take) and takes (the allowed takes).
	Call string
	// Answer says what the move or the Call returns: "piles" (the default), "changed", "row,count",
	// "count,row", "row1,count", "row,left", "count" or "left". They are explained in docs/shapes.md.
	Answer string
	// Adapter is the path of a file with a standard move that calls the bot's own code.
	// It is added to a copy of each bot's files, and plays in the bot's place.
	Adapter string
	// Build and Run are shell commands that compile and start a bot in any language. They run
	// in a copy of the bot's files. The program that Run starts must speak the protocol.
	Build, Run string
	// Fresh creates a new object of the bot's class for every game.
	Fresh bool
	// Game, if set, has the rules and the piles that the bots will play. If a source has no standard
	// move, its functions are then tried on that game to find one. See [Details].Guesses.
	Game *players.Game
}

// validate returns an error if an option has an unknown value, or does not fit with another.
func (o Options) validate() error {
	switch {
	case !slices.Contains(protocol.Forms(), o.form()):
		return fmt.Errorf("%q is not a form of answer: choose one of %q", o.Answer, protocol.Forms())
	case o.Build != "" && o.Run == "":
		return &OptionError{Option: "Run",
			err: errors.New("there is a command that builds the bot, but none that runs it")}
	case o.Run != "" && o.Call != "":
		return &OptionError{Option: "Call", err: errors.New("a call cannot be used for a bot that a command starts")}
	case o.Adapter != "" && o.Run == "" && !IsSource(o.Adapter):
		return &OptionError{Option: "Run",
			err: fmt.Errorf("the adapter %s is not in Go, Python, Java or JavaScript", o.Adapter)}
	case o.form().OnePile() && o.Game != nil && len(o.Game.Start) > 1:
		return &OptionError{Option: "Game", err: needsOnePile(o.form())}
	}
	return disk.CheckEncoding(o.Encoding)
}

// needsOnePile returns the error for a form of answer without a row, in a game of several piles.
func needsOnePile(form protocol.Form) error {
	return fmt.Errorf("the answer %q does not say which pile to take from, so it needs a game of one pile", form)
}

// form returns the Answer in its standard spelling.
func (o Options) form() protocol.Form {
	return cmp.Or(protocol.Form(strings.ToLower(strings.ReplaceAll(o.Answer, " ", ""))), protocol.Piles)
}

// A Source says where a bot is. Set either Path or Command. If the options have an Adapter or a Run
// command, a Folder is enough.
type Source struct {
	Path    string   // a .go, .py, .ipynb, .java or .js file, or an executable that speaks the protocol
	Command []string // a program that speaks the protocol, and its arguments

	// Folder, if set, is a folder that belongs entirely to this bot. Without it, a sandbox shows
	// the bot only its own file, and the sources beside it that it imports.
	Folder string
	// Others are the files and folders of other bots. They are never compiled with this bot, and a
	// sandbox hides them.
	Others []string
	// Log, if set, gets the first 10 MB that the bot prints, made safe to show.
	Log io.Writer
}

// label returns the bot's path or command as the user wrote it.
func (s Source) label() string { return cmp.Or(s.Path, strings.Join(s.Command, " "), s.Folder) }
