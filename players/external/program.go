package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/nimarena/nimarena/internal/plain"
)

// A Program is a bot that was built and is known to start.
type Program struct {
	builder *Builder
	launch  launch
	name    string
	digest  string
	log     *log
}

// Name returns the name that the bot gave, or else that of its file.
func (p *Program) Name() string { return p.name }

// Digest returns a hash of the bot's own files.
func (p *Program) Digest() string { return p.digest }

// New returns a player, which starts a process of its own when it is first needed.
func (p *Program) New() *Player {
	return &Player{program: p, stdout: tail{log: p.log}, stderr: tail{log: p.log}}
}

// try starts the program once, to learn its name.
func (p *Program) try(ctx context.Context, j *job) error {
	limited, cancel := context.WithTimeout(ctx, j.options.StartTime)
	defer cancel()
	player := p.New()
	defer player.Close()
	name, err := player.start(limited)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no answer to \"nim 1\" within %v", j.options.StartTime)
	}
	if err != nil {
		return j.fail("does not start ("+err.Error()+")", player.RecentOutput())
	}
	file := j.shown
	if n := len(j.Command); n > 0 {
		file = j.Command[n-1]
	}
	p.name = cmp.Or(plain.Name(name), plain.Name(stemOf(file)))
	return nil
}
