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

// Options apply to all the programs of a Builder. Each zero field has a default.
type Options struct {
	Include   []string      // folders of a course's own files, such as its NimPlayer.java
	Memory    int64         // bytes for each bot's data; default 1 GiB; negative for no limit
	StartTime time.Duration // for the trial start in Build; default 30s
	Sandbox   bool          // build and run under bubblewrap
	CacheDir  string        // default: nimarena in the user's cache folder
	Private   bool          // run each bot in a copy of its files, as a sandbox always does

	// Unprivileged has root run everything as the user nobody, if there is no Sandbox.
	// The bots' own files and the toolchains must be readable by that user.
	Unprivileged bool
	// NoSaving keeps a bot that learns from changing what it has saved. Its close function
	// is never called, and if it is told of results, it runs in a copy of its files.
	NoSaving bool

	// Encoding, such as windows-1251, is that of sources which are neither UTF-8
	// nor UTF-16. Without it, such a source is read with replacement characters.
	Encoding string

	// Call is an expression in the bot's language that stands in for move. It
	// sees the bot's names, and piles, n (the only pile) and k (the take limit).
	Call string
	// Answer is what a move gives: piles (the default), changed, "row,count",
	// "count,row", "row1,count", "row,left", count or left.
	Answer string
	// Adapter is a file that is laid over each bot's files, and is then the bot.
	Adapter string
	// Build and Run are shell commands, for any language. They run in a copy of
	// the bot's files, and Run speaks the protocol.
	Build, Run string
	// Fresh makes the bot's object anew for every game.
	Fresh bool
	// Game, if set, has the rules and the piles that the bots will play. A source
	// with no standard move is then searched for its bot; see [Details].
	Game *players.Game
}

func (o Options) validate() error {
	switch {
	case !slices.Contains(protocol.Forms(), o.form()):
		return fmt.Errorf("%q is not a form of answer: choose piles, changed, row,count, count,row, row1,count, "+
			"row,left, count or left", o.Answer)
	case o.Build != "" && o.Run == "":
		return &OptionError{Option: "Run",
			Err: errors.New("there is a command that builds the bot, but none that runs it")}
	case o.Run != "" && o.Call != "":
		return &OptionError{Option: "Call", Err: errors.New("nothing can be called in a bot that a command runs")}
	case o.Adapter != "" && o.Run == "" && !IsSource(o.Adapter):
		return &OptionError{Option: "Run", Err: fmt.Errorf("the adapter %s is in another language", o.Adapter)}
	case o.form().OnePile() && o.Game != nil && len(o.Game.Start) > 1:
		return &OptionError{Option: "Game",
			Err: fmt.Errorf("an answer of the form %s names no row, so it needs a game of one pile", o.Answer)}
	}
	return disk.CheckEncoding(o.Encoding)
}

func (o Options) form() protocol.Form {
	return cmp.Or(protocol.Form(strings.ToLower(strings.ReplaceAll(o.Answer, " ", ""))), protocol.Piles)
}

// A Source names a bot by either Path or Command. With an Adapter or a Run
// command, a Folder is enough.
type Source struct {
	Path    string   // a .go, .py, .ipynb, .java or .js file, or an executable that speaks the protocol
	Command []string // a program that speaks the protocol, and its arguments

	// Folder, if set, is all the bot's own. Otherwise a sandbox shows only its
	// file and the neighbouring sources that it imports.
	Folder string
	// Others are the files and folders of other bots. They are never compiled
	// with this one, and a sandbox hides them.
	Others []string
	// Log, if set, gets the first 10 MB that the bot prints, made safe to show.
	Log io.Writer
}

// written returns the bot as its user wrote it.
func (s Source) written() string { return cmp.Or(s.Path, strings.Join(s.Command, " "), s.Folder) }
