package referee

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
)

// A ForfeitKind is a way to lose other than by the last move.
type ForfeitKind string

// These are the kinds of Forfeit. Quit never leaves the referee: it ends a game that nobody wins.
const (
	Illegal ForfeitKind = "illegal"
	Crash   ForfeitKind = "crash"
	Timeout ForfeitKind = "timeout"
	Quit    ForfeitKind = "quit"
)

// RetireAfter is how many timeouts or process deaths in a row retire a player.
const RetireAfter = 10

// maxReasonLength is in characters.
const maxReasonLength = 500

// gameOverPrefix starts the reason of a failure in GameOver. Such a failure forfeits the next game.
const gameOverPrefix = "in GameOver: "

// A Forfeit is a player's failure to give a legal move. Its texts are safe to print.
// Package tournament exports it, and records store it with these JSON names.
type Forfeit struct {
	Kind     ForfeitKind `json:"kind"`
	State    []int       `json:"state"`
	Answer   []int       `json:"answer"` // an illegal answer, if it was a list of numbers
	Reason   string      `json:"reason"`
	Output   string      `json:"output,omitempty"`   // the end of what the player printed
	Died     bool        `json:"died,omitempty"`     // whether the crash was the death of its process
	Unplayed bool        `json:"unplayed,omitempty"` // whether the player had been retired

	cause error // see Cause
}

// String says what the player was given, what it did, and why that forfeits.
func (f Forfeit) String() string {
	given := "Given " + prose.Piles(f.State) + ", the player"
	switch {
	case f.Unplayed:
		return "The game was not played: " + f.Reason + "."
	case strings.HasPrefix(f.Reason, gameOverPrefix):
		return "The player failed when it was told the result of its previous game, " + f.Reason
	case f.Kind == Timeout:
		return fmt.Sprintf("%s ran out of time (%s). Look for an endless loop.", given, f.Reason)
	case f.Kind == Crash:
		return fmt.Sprintf("%s crashed: %s", given, f.Reason)
	case f.Answer != nil:
		return fmt.Sprintf("%s returned %s, which is illegal: %s", given, prose.Piles(f.Answer), f.Reason)
	default:
		return fmt.Sprintf("%s gave an illegal answer: %s", given, f.Reason)
	}
}

func newForfeit(kind ForfeitKind, cause error) *Forfeit {
	return &Forfeit{
		Kind:   kind,
		Reason: prose.SafeLine(cause.Error(), maxReasonLength),
		Died:   errors.Is(cause, players.ErrDied),
		cause:  cause,
	}
}

// What follows are functions and not methods, so that they stay out of the public API.

// Cause returns the error behind a forfeit that has just happened, or nil if there is none.
func Cause(f *Forfeit) error { return f.cause }

// At returns a copy of a forfeit to report, with the position in which it happened.
// The copy has no cause, so it equals what is read back from a record or from JSON.
func At(state []int, f *Forfeit) *Forfeit {
	placed := *f
	placed.State = slices.Clone(state)
	placed.cause = nil
	return &placed
}

// Sanitized returns a copy of a forfeit from outside, with its texts made safe. It accepts nil.
func Sanitized(f *Forfeit) *Forfeit {
	if f == nil {
		return nil
	}

	safe := *f
	safe.Reason = prose.SafeLine(f.Reason, maxReasonLength)
	safe.Output = prose.Safe(f.Output)
	return &safe
}

// IsStrike reports whether a forfeit counts towards retirement, as a timeout or a death does. It accepts nil.
func IsStrike(f *Forfeit) bool { return f != nil && (f.Kind == Timeout || f.Died) }

// Strikes counts one player's strikes in a row.
type Strikes int

// Add counts the player's latest forfeit, or nil if it did well.
func (s *Strikes) Add(f *Forfeit) {
	if IsStrike(f) {
		*s++
	} else {
		*s = 0
	}
}
