package command

// These are the help texts of the flags that nimarena and the presets both have.
const (
	NormalHelp  = "the last move wins, rather than loses"
	MaxTakeHelp = `take at most K sticks in a move; "half" means at most half of a pile (default: no limit)`
	TakesHelp   = `the numbers of sticks that a move may take, such as 1,3,4, or "squares"; ` +
		"the game ends when no move is left"
	PilesHelp = "the sticks in each pile"
	SeedHelp  = "the same seed gives the same results (default: a random seed, which is printed)"

	MoveTimeHelp = "the time limit for one move of a bot"
	SandboxHelp  = "keep bots from your files and the network (needs Linux and bubblewrap)"

	JSONHelp       = "print the result as JSON"
	ShowHelp       = "print the moves of every game (to standard error with --json)"
	StatisticsHelp = "also show statistics: the pairs of games, the sign test, a match's Elo and the game lengths"
)
