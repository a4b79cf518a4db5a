package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/tournament"
)

// addShow adds --show.
func (c *contest) addShow() {
	c.bind(&c.ShowGames, command.ShowHelp)
}

func (c *contest) showGame(ctx context.Context, g tournament.Game) error {
	out := c.Out
	if c.JSON {
		out = c.Err
	}
	defer fmt.Fprintln(out)
	return coach.WriteGame(ctx, out, c.Rules, g)
}

// HeadToHead plays the match of two PLAYER arguments.
func (c *contest) HeadToHead(ctx context.Context, args []string) (err error) {
	defer c.closeLineup(&err)
	specs, err := c.configure(ctx, args)
	if err != nil {
		return err
	}

	built, err := c.Build(ctx, &c.Flags, specs, c.boards()[0])
	for _, p := range built {
		err = errors.Join(err, p.Err)
		c.add(p)
	}
	if err != nil {
		return err
	}

	c.Setup.Command = c.Repeat("match", args...)
	return c.Run(ctx)
}
