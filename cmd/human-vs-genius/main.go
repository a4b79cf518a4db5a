// Command human-vs-genius lets a person play Genius.
package main

import "github.com/nimarena/nimarena/cmd/internal/cli"

func main() { cli.Main("human-vs-genius") }
