// Command myplayer-vs-random matches MyPlayer against Random.
package main

import "github.com/nimarena/nimarena/cmd/nimarena/presets"

func main() { presets.MyPlayerVsRandom() }
