// Package reword puts a library's messages in the words of the command line.
// A library names a setting by its field, as in Options.Call.
package reword

import "strings"

var flags = strings.NewReplacer(
	"Options.Adapter", "--adapter",
	"Options.Answer", "--answer",
	"Options.Build", "--build",
	"Options.Call", "--call",
	"Options.Encoding", "--encoding",
	"Options.Include", "--include",
	"Options.Run", "--run",
	"Options.StartTime", "--start-time",
	"Config.MaxPositions", "--max-positions",
	"Set the number of games to", "Use --games",
	"Use random starts", "Use --starts random",
	"Game.Start", "--piles",
	"Rules.MaxTake", "--max-take",
)

// Text names each setting in a message by its flag.
func Text(message string) string { return flags.Replace(message) }
