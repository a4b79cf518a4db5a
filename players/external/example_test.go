package external_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

// This example plays a bot from a source file against a built-in player.
// A .py, .java or .js file works in the same way.
func Example() {
	ctx := context.Background()
	builder, err := external.NewBuilder(ctx, external.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer builder.Close()

	program, err := builder.Build(ctx, external.Source{Path: "../../examples/bots/mine.go"})
	if err != nil {
		fmt.Println(err) // such as the compiler's errors
		return
	}
	bot := program.New()
	defer bot.Close()

	result, err := tournament.Run(ctx, tournament.Config{Games: 10}, bot, players.NewRandom(1))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(bot.Name(), "played", result.Games, "games")
	// Output: Mine played 10 games
}

// The judge and a parallel tournament need several copies of a bot. Give them the method New.
func ExampleProgram_New() {
	ctx := context.Background()
	builder, err := external.NewBuilder(ctx, external.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer builder.Close()

	program, err := builder.Build(ctx, external.Source{Path: "../../examples/bots/mine.go"})
	if err != nil {
		fmt.Println(err)
		return
	}

	report, err := judge.Check(ctx, judge.Config{}, program.New)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(program.Name(), "is flawless:", report.Flawless())
	// Output: Mine is flawless: true
}
