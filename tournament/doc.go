// Package tournament referees games, matches and tournaments between players,
// and reports them with honest statistics.
//
// Start with [Run], and print its result:
//
//	result, err := tournament.Run(ctx, tournament.Config{}, players.NewMyPlayer(), players.NewRandom(1))
//	if err != nil {
//		log.Fatal(err)
//	}
//	fmt.Println(result)
//
// There are four ways to play:
//
//   - [Play] plays one game.
//   - [Run] plays a match of two players, or a round robin of more, one game at a time.
//   - [Match] takes two constructors, so that it can play on every core.
//   - An [Event] adds progress, a record, and resuming.
//
// A player's failure is a result, a [Forfeit]. An error is the harness's own
// failure, bad settings, or the end of the context.
package tournament
