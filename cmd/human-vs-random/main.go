// Command human-vs-random lets a person play Random.
package main

import (
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/cli/play"
)

func main() { command.Main(play.HumanVs("random")) }
