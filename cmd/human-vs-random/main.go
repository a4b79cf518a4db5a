// Command human-vs-random lets a person play Random.
package main

import "github.com/nimarena/nimarena/cmd/nimarena/presets"

func main() { presets.HumanVs("random") }
