// Package adapters holds the programs that speak the protocol for a bot's source file.
//
// Each takes as its first argument where the protocol is: "fds" for file
// descriptors 3 and 4, out of reach of the bot's own reading and printing, or
// "stdio" on Windows, where the adapter moves the bot's streams aside itself.
package adapters

import "embed"

// Starters holds a first bot in each language, in the folder starters.
//
//go:embed starters/*.*
var Starters embed.FS

// The adapters' sources.
var (
	//go:embed adapter.py
	Python string
	//go:embed adapter.cjs
	JavaScript string
	//go:embed NimarenaAdapter.java
	Java string
	//go:embed goadapter/serve.go
	Go string
)
