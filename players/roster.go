package players

import (
	"errors"
	"fmt"
	"os"
	"strconv"
)

// A Builtin describes one built-in player.
type Builtin struct {
	Name    string   `json:"name"` // as [Parse] takes it
	About   string   `json:"about"`
	Options []Option `json:"options"`

	// configure turns the options' values, defaults included, into a constructor.
	configure func(values map[string]string) (func() NimPlayer, error)
}

// An Option is a setting of a built-in player, as "sims" in "mcts:sims=500".
type Option struct {
	Name    string `json:"name"`
	Default string `json:"default"`
	About   string `json:"about"`
}

// Roster returns the built-in computer players.
func Roster() []Builtin {
	return []Builtin{
		fixed("random", "any legal move, each equally likely", func() NimPlayer { return NewRandom(0) }),
		fixed("take-one", "the least that it may from the first pile", func() NimPlayer { return NewTakeOne() }),
		fixed("greedy", "all that it may from the largest pile", func() NimPlayer { return NewGreedy() }),
		{"genius", "the nim-sum strategy: never lets a won position go",
			[]Option{{"skill", "1", "chance of a perfect move, else a random one; 0 to 1"}}, configureGenius},
		fixed("myplayer", "perfect, and sets the best traps when lost", func() NimPlayer { return NewMyPlayer() }),
		{"minimax", "alpha-beta search with a transposition table",
			[]Option{{"depth", "0", "moves to look ahead; 0 is to the end"}}, configureMinimax},
		{"mcts", "Monte Carlo tree search",
			[]Option{{"sims", "1000", "simulations a move"}}, configureMCTS},
		{"learner", "reinforcement learning from self-play",
			[]Option{{"model", "", "a file from nimarena train; without one it trains itself"}}, configureLearner},
	}
}

func fixed(name, about string, construct func() NimPlayer) Builtin {
	return Builtin{name, about, []Option{}, func(map[string]string) (func() NimPlayer, error) { return construct, nil }}
}

func configureGenius(values map[string]string) (func() NimPlayer, error) {
	skill, err := strconv.ParseFloat(values["skill"], 64)
	valid := err == nil && skill >= 0 && skill <= 1
	if !valid {
		return nil, fmt.Errorf("skill is %q: give a number from 0 to 1, such as 0.7", values["skill"])
	}
	return func() NimPlayer { return NewFallibleGenius(skill, 0) }, nil
}

func configureMinimax(values map[string]string) (func() NimPlayer, error) {
	depth, err := wholeOption(values, "depth", 0, 1_000_000)
	return func() NimPlayer { return NewMinimax(depth) }, err
}

func configureMCTS(values map[string]string) (func() NimPlayer, error) {
	sims, err := wholeOption(values, "sims", 1, 10_000_000)
	return func() NimPlayer { return NewMCTS(sims, 0) }, err
}

func configureLearner(values map[string]string) (func() NimPlayer, error) {
	var model *Model
	path := values["model"]
	if path != "" {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		model, err = ReadModel(f)
		err = errors.Join(err, f.Close())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return func() NimPlayer { return NewLearner(model) }, nil
}

func wholeOption(values map[string]string, name string, least, most int) (int, error) {
	n, err := strconv.Atoi(values[name])
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s is %q: give a whole number from %d to %d", name, values[name], least, most)
	}
	return n, nil
}
