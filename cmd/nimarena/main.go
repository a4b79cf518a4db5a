// Command nimarena plays, ranks, checks and grades Nim bots.
package main

import "github.com/nimarena/nimarena/cmd/internal/cli"

func main() { cli.Main("nimarena") }
