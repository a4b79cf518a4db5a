package preset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// A standIn is the bot that --player puts in MyPlayer's place.
type standIn struct {
	spec    string // a file, or the name of a built-in player
	sandbox bool

	mu      sync.Mutex // The tabs of a browser may ask for the bot at the same time.
	builder *external.Builder
	digest  string            // the digest of the latest build
	player  players.NimPlayer // the one that PlayerOr made
}

// AddPlayerFlags adds --player, and the flags for running such a bot.
func (p *Preset) AddPlayerFlags() {
	flags := p.Cmd.Flags()
	flags.StringVar(&p.standIn.spec, "player", "",
		"a bot's `FILE` to play in MyPlayer's place, such as MyPlayer.java, or the name of a built-in player")
	flags.BoolVar(&p.standIn.sandbox, "sandbox", false, command.SandboxHelp)
	command.Define(p.Cmd, &p.MoveTime, "move-time", "TIME", "1s", command.ParseTime, command.MoveTimeHelp)
}

// PlayerFlag returns the value of --player, which is empty if the flag was not given.
func (p *Preset) PlayerFlag() string { return p.standIn.spec }

// PlayerOr returns the bot that --player names, or else usual. The preset closes the bot at its end.
func (p *Preset) PlayerOr(ctx context.Context, usual players.NimPlayer) (players.NimPlayer, error) {
	if p.PlayerFlag() == "" {
		p.NoteNamesake(usual.Name())
		return usual, nil
	}

	entrant, err := p.BuildPlayer(ctx)
	if err != nil {
		return nil, err
	}
	p.standIn.player = entrant.New()
	return p.standIn.player, nil
}

// BuildPlayer builds the bot that --player names, as its files are now.
func (p *Preset) BuildPlayer(ctx context.Context) (tournament.Entrant, error) {
	spec := p.PlayerFlag()
	construct, err := players.Parse(spec)
	if err == nil {
		p.NoteNamesake(spec)
		return tournament.Entrant{New: construct, Name: construct().Name(), ID: spec}, nil
	}
	if !errors.Is(err, players.ErrUnknownPlayer) {
		return tournament.Entrant{}, fmt.Errorf("--player: %w", err)
	}

	info, err := os.Stat(spec)
	if err != nil {
		return tournament.Entrant{}, fmt.Errorf("--player: cannot open %s: %w", spec, errors.Unwrap(err))
	}
	if info.IsDir() {
		return tournament.Entrant{}, fmt.Errorf("--player: %s is a folder: name the bot's file in it", spec)
	}

	program, err := p.buildFile(ctx, spec)
	if errors.As(err, new(*external.BuildError)) {
		err = fmt.Errorf("%w\nFor more help with this bot, run: %s", err, command.ShellLine("nimarena", "check", spec))
	}
	if err != nil {
		return tournament.Entrant{}, command.Failed(err)
	}

	entrant := tournament.Enter(program.New)
	entrant.Name, entrant.ID = prose.SafeName(program.Name()), program.Digest()
	return entrant, nil
}

func (p *Preset) buildFile(ctx context.Context, path string) (program *external.Program, err error) {
	s := &p.standIn
	s.mu.Lock()
	defer s.mu.Unlock()

	if s.builder == nil {
		s.builder, err = external.NewBuilder(ctx, external.Options{
			Sandbox:  s.sandbox,
			CacheDir: os.Getenv("NIMARENA_CACHE"),
			Game:     &players.Game{Rules: p.Rules, Start: p.Piles},
		})
		if err != nil {
			return nil, err
		}
	}

	program, err = s.builder.Build(ctx, external.Source{Path: path})
	if err == nil && program.Digest() != s.digest {
		s.digest = program.Digest()
		p.noteDetails(path, program.Details())
	}
	return program, err
}

// noteDetails tells the user whatever nimarena had to leave out or to guess in order to run a bot.
func (p *Preset) noteDetails(path string, details external.Details) {
	notes := slices.Clone(details.Notes)
	if len(details.Guesses) > 0 {
		notes = append(notes, fmt.Sprintf("It has no standard move function, so nimarena guessed that %s is its move. "+
			"To see the other guesses, run:\n  %s", details.Call, command.ShellLine("nimarena", "check", path)))
	}

	for _, note := range notes {
		p.Notef("%s\n", prose.Wrap("Note on "+path+": "+note, 80))
	}
}

// NoteNamesake tells the user if the current folder has a bot with the name of the built-in player that plays.
func (p *Preset) NoteNamesake(builtin string) {
	if file := command.Namesake(builtin); file != "" {
		p.Notef("Note: this is the built-in player %s, and NOT your %s. To use yours, add:\n  %s\n",
			builtin, prose.SafeName(file), command.ShellLine("--player", "./"+file))
	}
}

// closeStandIn gives the bot the chance to save, and ends its processes.
func (p *Preset) closeStandIn() error {
	s := &p.standIn
	if closer, ok := s.player.(io.Closer); ok {
		if err := closer.Close(); err != nil {
			p.Notef("Warning: %s failed after its last game, so it may not have saved anything: %v", s.spec, err)
		}
	}

	if s.builder == nil {
		return nil
	}
	return command.Failed(s.builder.Close())
}
