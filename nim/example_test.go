package nim_test

import (
	"fmt"

	"github.com/nimarena/nimarena/nim"
)

func Example() {
	var rules nim.Rules // misère, no take limit
	state := []int{3, 4, 5}
	fmt.Println(rules.MoverWins(state), rules.WinningMoves(state))

	_, err := rules.Check(state, []int{2, 3, 5})
	fmt.Println(err)
	// Output:
	// true [take 2 from row 1]
	// two piles changed: rows 1 and 2, but a move takes from one row only
}

func ExampleBoard() {
	board := nim.NewBoard(3)
	if err := board.RemoveSticks(2, 2); err != nil {
		fmt.Println(err)
	}
	fmt.Println(board)
	// Output:
	// Row 1: | | |
	// Row 2: |
	// Row 3: | | |
}

func ExampleNewTakeSet() {
	rules := nim.Rules{Normal: true, Takes: nim.NewTakeSet(2, 3)}
	fmt.Println(rules)
	fmt.Println(rules.WinningMoves([]int{8}), rules.Over([]int{1, 1}))
	// Output:
	// normal Nim (the last move wins), taking 2 or 3 a move
	// [take 2 from row 1 take 3 from row 1] true
}
