// Command human-vs-genius lets a person play Genius.
package main

import (
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/cli/play"
)

func main() { command.Main(play.HumanVs("genius")) }
