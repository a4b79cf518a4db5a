// Package lineup turns the PLAYER arguments of a command into entrants.
package lineup

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// A Spec is one PLAYER argument: a built-in, another program, or a folder.
type Spec struct {
	Text    string // without the label
	Label   string
	Builtin tournament.Entrant
	Source  external.Source
	Folder  string // a folder or an archive
	Implied bool   // whether it plays without having been named
	Student bool   // whether it is one submission of a class

	contents *submission.Contents // nil unless it came from a folder or an archive
	builder  *external.Builder
	confined bool
}

// IsBuiltin reports whether the spec names a built-in player.
func (s Spec) IsBuiltin() bool { return s.Builtin.New != nil }

// hasNoBot reports whether the spec is a folder or an archive in which no bot was found.
func (s Spec) hasNoBot() bool { return s.contents != nil && s.contents.Problem != "" }

// Parse reads [LABEL=]PLAYER. A built-in name wins over a file of that name.
func Parse(arg string) (Spec, error) {
	s := Spec{Text: arg}
	label, rest, ok := strings.Cut(arg, "=")
	if ok && !strings.Contains(label, ":") && !exists(arg) {
		s.Label, s.Text = strings.TrimSpace(label), rest
		if s.Label == "" {
			return s, fmt.Errorf("%q has an empty label: write LABEL=PLAYER", arg)
		}
	}

	if line, ok := strings.CutPrefix(s.Text, "cmd:"); ok {
		var err error
		s.Source.Command, err = splitCommand(line)
		return s, err
	}

	construct, err := players.Parse(s.Text)
	if err == nil {
		s.Builtin = builtin(s.Text, construct)
	}
	if !errors.Is(err, players.ErrUnknownPlayer) {
		return s, err
	}

	switch info, statErr := os.Stat(s.Text); {
	case statErr == nil && (info.IsDir() || submission.IsArchive(s.Text)):
		s.Folder = s.Text
	case statErr == nil:
		s.Source.Path = s.Text
	case external.IsSource(s.Text) || strings.ContainsAny(s.Text, `/\`):
		return s, fmt.Errorf("cannot open %s: %w", s.Text, errors.Unwrap(statErr))
	case s.Text != "" && strings.Trim(s.Text, "0123456789,]") == "":
		return s, fmt.Errorf("%q is not a player: write piles with commas, as in --piles 1,2,3", s.Text)
	default:
		return s, fmt.Errorf("%w; or give a bot's file or folder, or cmd:COMMAND", err)
	}
	return s, nil
}

// splitCommand splits what follows cmd: into words, as a shell would.
func splitCommand(line string) ([]string, error) {
	if os.PathSeparator == '\\' {
		line = strings.ReplaceAll(line, `\`, "/") // A backslash would quote the next letter.
	}

	words, err := shellquote.Split(line)
	if err != nil {
		return nil, fmt.Errorf("cannot read the command %q: %w", line, err)
	}
	if len(words) == 0 {
		return nil, errors.New(`cmd: needs a command, as in "cmd:ruby bot.rb"`)
	}
	return words, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// builtin shows a player's options in its name, and identifies a model by its content.
func builtin(text string, construct func() players.NimPlayer) tournament.Entrant {
	name, _, _ := strings.Cut(construct().Name(), ":") // The options are shown as the user typed them.
	e := tournament.Entrant{New: construct, Name: name}
	_, options, _ := strings.Cut(text, ":")
	if options != "" {
		e.Name += ":" + options
	}

	e.ID = strings.ToLower(e.Name)
	_, path, ok := strings.Cut(text, "=")
	if ok && strings.HasPrefix(e.ID, "learner:") {
		data, _ := os.ReadFile(path) // The file was read a moment ago.
		e.ID = fmt.Sprintf("learner:%.12x", sha256.Sum256(data))
	}
	return e
}
