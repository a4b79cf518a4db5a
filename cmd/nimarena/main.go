// Command nimarena plays, ranks, checks and grades Nim bots.
package main

import (
	"github.com/nimarena/nimarena/cmd/internal/cli"
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
)

func main() { command.Main(cli.Nimarena) }
