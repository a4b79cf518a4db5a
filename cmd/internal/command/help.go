package command

// These are the help texts of the flags that nimarena and the presets both have.
const (
	NormalHelp  = "the last move wins, rather than loses"
	MaxTakeHelp = `take at most K sticks a move, or with "half" at most half of a pile (default: no limit)`
	TakesHelp   = `a move takes one of these numbers, such as 1,3,4, or with "squares" a square; ` +
		"the game ends when none fits"
	PilesHelp = "the sticks in each pile"
	SeedHelp  = "the same seed gives the same results (default: drawn, and printed)"

	MoveTimeHelp = "a computer's time for one move"
	SandboxHelp  = "keep bots from your files and the network (needs Linux and bubblewrap)"

	JSONHelp       = "print the result as JSON"
	ShowHelp       = "print the moves of every game (to standard error with --json)"
	StatisticsHelp = "add the statistics to the report: the pairs, the sign test, a match's Elo and the games' lengths"
)
