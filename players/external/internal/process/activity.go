package process

// An Activity is what a program at a [Terminal] is doing.
type Activity int

// These are the things that a program can be doing.
const (
	Unknown Activity = iota // this system does not tell
	Busy                    // it is computing
	Paused                  // it is asleep, and something other than input may wake it
	Reading                 // it is waiting for input
)
