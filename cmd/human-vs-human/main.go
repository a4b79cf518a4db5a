// Command human-vs-human lets two people play each other.
package main

import "github.com/nimarena/nimarena/cmd/internal/cli"

func main() { cli.Main("human-vs-human") }
