package tournament_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

func Example() {
	result, err := tournament.Run(context.Background(), tournament.Config{Seed: 7},
		players.NewMyPlayer(), players.NewRandom(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result)
	// Output:
	// MyPlayer vs Random at misère Nim (the last stick loses)
	// 1,000 games from 1 2 3 4 5. Seed 7.
	//
	// Player     Wins       Win rate (95%)         Moving first        Moving second
	// MyPlayer  1,000  100.0% (99.6-100.0)  100.0% (99.2-100.0)  100.0% (99.2-100.0)
	// Random        0       0.0% (0.0-0.4)       0.0% (0.0-0.8)       0.0% (0.0-0.8)
	//
	// Every move was legal, and no game was forfeited.
	//
	// MyPlayer is stronger than Random.
}

func ExampleRun_roundRobin() {
	result, err := tournament.Run(context.Background(), tournament.Config{Seed: 7},
		players.NewTakeOne(), players.NewGreedy(), players.NewGenius())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict)
	// Output: Genius is the strongest.
}

func ExampleMatch() {
	cfg := tournament.Config{Starts: tournament.RandomStarts, Seed: 7}
	result, err := tournament.Match(context.Background(), cfg, players.NewGreedy, players.NewGenius)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict)
	// Output: Genius is stronger than Greedy.
}

func ExamplePlay() {
	cfg := tournament.GameConfig{Piles: []int{1, 3}, Seed: 7}
	game, err := tournament.Play(context.Background(), cfg, players.NewGenius(), players.NewGreedy())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game)
	// Output:
	// Genius (first) vs Greedy, from 1 3. Seed 7.
	//   1. Genius takes 3 from row 2, leaving 1 0.
	//   2. Greedy takes 1 from row 1, leaving 0 0.
	// Genius wins.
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
