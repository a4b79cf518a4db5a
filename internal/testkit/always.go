package testkit

// Always returns a constructor that gives the same player each time, for a player with no state of its own.
func Always[P any](player P) func() P { return func() P { return player } }
