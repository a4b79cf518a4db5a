// Command human-vs-myplayer lets a person play MyPlayer.
package main

import "github.com/nimarena/nimarena/cmd/internal/cli"

func main() { cli.Main("human-vs-myplayer") }
