// Package players defines a Nim player and holds the built-in ones.
//
// A player is anything with the two methods of [NimPlayer]:
//
//	Name() string
//	Move(state []int) []int // gets the piles, and returns them after its move
//
// [Func] makes a player of a function. Of the built-in players, start with these four:
//
//   - [Human] asks a person.
//   - [Random] makes any legal move.
//   - [Genius] plays perfectly.
//   - [MyPlayer] is yours to rewrite.
//
// For example:
//
//	var p players.NimPlayer = players.NewGenius()
//	fmt.Println(p.Move([]int{3, 4, 5})) // [1 4 5]
//
// [Roster] lists every computer player. The zero value of each built-in player is ready to play.
// A built-in player plays misère Nim until it is prepared for other rules. It never changes
// the slice that it is given, and returns an unchanged copy where there is no move.
// Give each goroutine a player of its own.
//
// # Optional interfaces
//
// Most players need none of these. The referee uses those that a player has.
//
//   - [Preparer] is told the rules and the start before each game.
//   - [Listener] is told who won.
//   - [ContextMover] has a move that can be cancelled, or that can fail with an error.
//   - [Person] has no time limit.
//   - [Wrapper] is built around another player, and keeps that player's abilities.
//   - [io.Closer] cleans up after the last game, within 10 seconds.
package players
