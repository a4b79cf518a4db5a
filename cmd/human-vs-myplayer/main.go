// Command human-vs-myplayer lets a person play MyPlayer.
package main

import "github.com/nimarena/nimarena/cmd/nimarena/presets"

func main() { presets.HumanVs("myplayer") }
