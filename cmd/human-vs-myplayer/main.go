// Command human-vs-myplayer lets a person play MyPlayer.
package main

import (
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/cli/play"
)

func main() { command.Main(play.HumanVs("myplayer")) }
