// Package presets runs the preset programs on the nimarena command's code.
package presets

import (
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/cli"
)

// MyPlayerVsRandom runs the preset of that name, and exits.
func MyPlayerVsRandom() { command.Main(cli.MyPlayerVsRandom) }

// HumanVs lets a person play a built-in player, and exits.
func HumanVs(player string) { command.Main(cli.HumanVs(player)) }

// HumanVsHuman lets two people play, and exits.
func HumanVsHuman() { command.Main(cli.HumanVsHuman) }
