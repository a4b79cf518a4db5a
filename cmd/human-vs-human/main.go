// Command human-vs-human lets two people play each other.
package main

import "github.com/nimarena/nimarena/cmd/nimarena/presets"

func main() { presets.HumanVsHuman() }
