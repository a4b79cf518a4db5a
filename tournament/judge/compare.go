package judge

import (
	"errors"
	"slices"
)

// A Comparison says what a change to a player has fixed and broken. A position
// is right if no answer in it was a fault or a mistake. One that was not asked
// because the player kept failing to answer is wrong.
type Comparison struct {
	Old            string `json:"old"`
	Fixed          int    `json:"fixed"`  // positions that were wrong and are right
	Broken         int    `json:"broken"` // positions that were right and are wrong
	SmallestFixed  []int  `json:"smallest_fixed"`
	SmallestBroken []int  `json:"smallest_broken"`
	// Varies is set if either player is random, so that some of the difference may be luck.
	Varies bool `json:"varies"`
}

// CompareWith sets r.Against. Both reports must come from [Check], with the same Config.
func (r *Report) CompareWith(old *Report) error {
	same := r.Rules == old.Rules && slices.Equal(r.Piles, old.Piles) && (!r.Sampled || r.Seed == old.Seed)
	if !same || r.marks == nil || len(r.marks) != len(old.marks) {
		return errors.New("the two checks did not ask the same positions")
	}

	c := &Comparison{Old: old.Name, Varies: !r.Deterministic || !old.Deterministic}
	count := func(n *int, smallest *[]int, i int) {
		*n++
		if *smallest == nil {
			*smallest = make([]int, len(r.Piles))
			r.positions.at(i, *smallest)
		}
	}

	for i, now := range r.marks {
		before := old.marks[i]
		if i == len(r.marks)-1 { // The full piles stand for a failure between games.
			now, before = r.markAtStart(), old.markAtStart()
		}

		switch {
		case now&asked == 0 && r.OutOfTime, before&asked == 0 && old.OutOfTime:
		case now.right() && !before.right():
			count(&c.Fixed, &c.SmallestFixed, i)
		case before.right() && !now.right():
			count(&c.Broken, &c.SmallestBroken, i)
		}
	}
	r.Against = c
	return nil
}

func (r *Report) markAtStart() mark {
	if r.BetweenGames {
		return asked | faulted
	}
	return r.marks[len(r.marks)-1]
}
