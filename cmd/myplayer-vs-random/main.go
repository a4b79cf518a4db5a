// Command myplayer-vs-random matches MyPlayer against Random.
package main

import (
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/cli/contest"
)

func main() { command.Main(contest.MyPlayerVsRandom) }
