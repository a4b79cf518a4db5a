// Command nimarena plays, ranks, checks and grades Nim bots.
package main

import (
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/cli"
)

func main() { command.Main(cli.Nimarena) }
