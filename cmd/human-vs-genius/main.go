// Command human-vs-genius lets a person play Genius.
package main

import "github.com/nimarena/nimarena/cmd/nimarena/presets"

func main() { presets.HumanVs("genius") }
