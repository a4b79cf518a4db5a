package console

import (
	"context"
	"io"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/tables"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// play runs one game through the referee. To undo, a person abandons it, and
// it goes on as a new one from the earlier position.
func (s *Session) play(ctx context.Context, start []int) (tournament.Game, error) {
	game := tournament.Game{Players: s.names, Start: start}
	coach := &coach{Session: s, game: &game}
	var seats [2]players.NimPlayer
	for seat, name := range s.names {
		if s.twoPeople() || seat == s.person() {
			human := players.NewHuman(name, s.In, s.Out)
			human.Command, seats[seat] = coach.command, human
		} else {
			seats[seat] = s.Opponent.New()
		}
		closer, ok := seats[seat].(io.Closer)
		if ok {
			defer func() {
				if ctx.Err() == nil { // else it may still be moving, and its process ends with the command
					_ = closer.Close()
				}
			}()
		}
	}
	for {
		state, first := slices.Clone(start), len(game.Moves)%2
		for _, m := range game.Moves {
			state[m.Pile] -= m.Take
		}
		s.draw(state, nim.Move{})
		coach.undo = 0
		part, err := tournament.Play(ctx, tournament.GameConfig{
			Rules: s.Rules, Piles: state, Seed: s.Seed + uint64(len(s.rounds)), MoveTime: s.MoveTime,
			OnMove: func(seat int, m nim.Move, state []int) {
				game.Moves = append(game.Moves, m)
				s.printf("%s %s from row %d.\n", s.does(seat^first, "take"), prose.Count(m.Take, "stick"), m.Pile+1)
				s.draw(state, m)
			},
		}, seats[first], seats[1-first])
		if err != nil {
			return tournament.Game{}, err
		}
		if coach.undo == 0 {
			game.Winner, game.Forfeit = part.Winner, part.Forfeit
			if part.Winner != tournament.Nobody {
				game.Winner ^= first
			}
			return game, nil
		}
		game.Moves = game.Moves[:len(game.Moves)-coach.undo]
		s.printf("Took back %s.\n", prose.Count(coach.undo, "move"))
	}
}

// does returns "You take" or "Ann takes".
func (s *Session) does(seat int, verb string) string {
	if !s.twoPeople() && seat == s.person() {
		return you + " " + verb
	}
	return s.names[seat] + " " + verb + "s"
}

func (s *Session) announce(game tournament.Game) {
	f := game.Forfeit
	if f != nil {
		s.printf("%s (%s).\n", s.does(1-game.Winner, "forfeit"), tables.Forfeit(f))
		if f.Output != "" {
			s.printf("%s\n", prose.Indent(f.Output, "  > "))
		}
	} else {
		s.printf("%s took the last stick. ", s.names[1-len(game.Moves)%2])
	}
	s.printf("%s\nRounds: %d\n", s.paint(bold, s.does(game.Winner, "win")+"!"), len(game.Moves))
	var removed [2]int
	for i, m := range game.Moves {
		removed[i%2] += m.Take
	}
	for seat, name := range s.names {
		s.printf("%s removed %s.\n", name, prose.Count(removed[seat], "stick"))
	}
	if !s.twoPeople() {
		s.printf("\n%s\n", s.review(game))
	}
}
