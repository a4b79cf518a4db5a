// Package players defines a Nim player and holds the built-in ones.
//
// A player is anything with the two methods of [NimPlayer]:
//
//	Name() string
//	Move(state []int) []int // gets the piles, and returns them after its move
//
// Start with these four; [Roster] lists every computer player.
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
// A built-in player plays misère Nim until it is prepared for other rules. It never changes
// the slice that it is given, and returns an unchanged copy where there is no move.
// Give each goroutine a player of its own.
//
// # Optional interfaces
//
// Most players need none of these. The referee uses those that a player has.
//
//   - To learn the rules: [Preparer], or with no import [RuleSetter] and [TakesSetter].
//   - To hear who won: [Listener].
//   - To clean up after the last game, within 10 seconds: [io.Closer].
//   - To move without allocating: [Picker].
//   - To be cancelled, or to fail with a reason: [ContextMover], [Failer].
//   - To have more time: [Person], [Delayer].
//   - To show output beside a forfeit: [OutputKeeper].
//   - To build on another player and keep its abilities: embed it, or see [Wrapper] and [Renamed].
package players
