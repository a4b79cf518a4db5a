// Command myplayer-vs-random matches MyPlayer against Random.
package main

import "github.com/nimarena/nimarena/cmd/internal/cli"

func main() { cli.Main("myplayer-vs-random") }
