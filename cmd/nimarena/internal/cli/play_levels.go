package cli

import (
	"errors"
	"strings"
)

// A level is an opponent for people who do not want to choose a player.
type level struct{ name, player, about string }

func levels() []level {
	return []level{
		{"Easy", "Easy=genius:skill=0.2", "Thinks about one move in five."},
		{"Medium", "Medium=genius:skill=0.6", "Thinks about three moves in five."},
		{"Hard", "Hard=genius:skill=0.9", "Thinks about nine moves in ten."},
		{"Perfect", "myplayer", "Never slips. You can still win, from a start that is yours."},
	}
}

// parseLevel returns the PLAYER for a level.
func parseLevel(name string) (string, error) {
	for _, l := range levels() {
		if strings.EqualFold(l.name, name) {
			return l.player, nil
		}
	}
	return "", errors.New("choose easy, medium, hard or perfect")
}
