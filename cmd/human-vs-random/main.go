// Command human-vs-random lets a person play Random.
package main

import "github.com/nimarena/nimarena/cmd/internal/cli"

func main() { cli.Main("human-vs-random") }
