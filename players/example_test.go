package players_test

import (
	"fmt"
	"log"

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
