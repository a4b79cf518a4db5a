package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// Enter builds the players, and adds those that can play to c.Setup.
func (c *contest) Enter(ctx context.Context, args []string) error {
	specs, err := c.configure(ctx, args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		specs = c.roster(ctx)
	}
	specs, err = c.Lineup.Class(ctx, specs, c.CourseFile, c.HTML, c.Record)
	if err != nil {
		return err
	}
	if len(specs) < 2 {
		return errors.New("a tournament needs at least 2 players: name another, or name none to use the built-in ones")
	}

	built, err := c.Build(ctx, &c.Flags, specs, c.boards()[0])
	if err != nil {
		return err
	}
	for i, p := range built {
		isBotsFault := errors.As(p.Err, new(*command.Failure)) && !errors.Is(p.Err, players.ErrMachine)
		isChallenger := i == 0 && c.Setup.Format == tournament.Gauntlet
		switch why := p.Err; {
		case why == nil:
			c.add(p)
		case !isBotsFault || isChallenger:
			return why
		default:
			c.Notef("%v", why)
			c.Setup.Warnings = append(c.Setup.Warnings, leftOut(why))
		}
	}

	if len(c.Setup.Players) < 2 {
		return command.Failed(fmt.Errorf("only %d of the %d players can play, and a tournament needs 2",
			len(c.Setup.Players), len(specs)))
	}
	return nil
}

// roster returns the built-in players that can play the starts.
func (c *contest) roster(ctx context.Context) (specs []lineup.Spec) {
	for _, b := range players.Roster() {
		spec, err := c.parseSpecs(ctx, []string{b.Name}, c.boards()...)
		if err != nil {
			c.Setup.Warnings = append(c.Setup.Warnings, leftOut(err))
		} else {
			spec[0].Implied = true
			specs = append(specs, spec...)
		}
	}
	return specs
}
