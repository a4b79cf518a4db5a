package players_test

import (
	"fmt"
	"log"
	"sync"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

func Example() {
	var p players.NimPlayer = players.NewMyPlayer()
	fmt.Println(p.Name(), p.Move([]int{3, 4, 5}))
	// Output: MyPlayer [1 4 5]
}

func ExampleNewRandom() {
	p := players.NewRandom(7)
	for state := []int{3, 4, 5}; !nim.IsEmpty(state); {
		state = p.Move(state)
		fmt.Print(state)
	}
	// Output: [3 1 5][3 1 4][3 1 3][3 1 0][3 0 0][1 0 0][0 0 0]
}

func ExampleTrainer() {
	trainer, err := players.NewTrainer(nim.Rules{}, []int{3, 4, 5}, 1)
	if err != nil {
		log.Fatal(err)
	}
	trainer.Train(2000)
	fmt.Println(players.NewLearner(trainer.Model()).Move([]int{3, 4, 5}))
	// Output: [1 4 5]
}

// A player remembers things between moves, so requests must not use one at the
// same time, and a new one for each request would be slow. A pool gives each
// request a player of its own that has played before.
func Example_server() {
	pool := sync.Pool{New: func() any { return players.NewMyPlayer() }}
	answer := func(state []int) []int { // call this from a handler
		player := pool.Get().(*players.MyPlayer)
		defer pool.Put(player)
		return player.Move(state)
	}

	answers := make([][]int, 3)
	var requests sync.WaitGroup
	for i := range answers {
		requests.Go(func() { answers[i] = answer([]int{1, 2, 3 + i}) })
	}
	requests.Wait()
	fmt.Println(answers)
	// Output: [[1 2 2] [1 2 3] [1 2 3]]
}
