package tournament_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

func Example() {
	cfg := tournament.Config{Starts: tournament.RandomStarts, Seed: 7}
	result, err := tournament.Match(context.Background(), cfg, players.NewGreedy, players.NewGenius)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict)
	// Output: Genius is stronger than Greedy.
}

func ExamplePlay() {
	game, err := tournament.Play(context.Background(), tournament.GameConfig{Piles: []int{1, 3}}, players.NewGenius(), players.NewGreedy())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Moves, game.Players[game.Winner])
	// Output: [take 3 from row 2 take 1 from row 1] Genius
}

func ExampleEvent() {
	ctx := context.Background()
	event, err := tournament.New(ctx, tournament.Setup{Players: []tournament.Entrant{
		tournament.Enter(players.NewTakeOne), tournament.Enter(players.NewGenius), tournament.Enter(players.NewGreedy),
	}})
	if err != nil {
		log.Fatal(err)
	}
	if err := event.Run(ctx); err != nil {
		log.Fatal(err)
	}
	fmt.Println(event.Result().Verdict)
	// Output: Genius is the strongest.
}
