// Command human-vs-human lets two people play each other.
package main

import (
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/cli/play"
)

func main() { command.Main(play.HumanVsHuman) }
