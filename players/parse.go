package players

import (
	"errors"
	"fmt"
	"strings"
)

// ErrUnknownPlayer is the error of [Parse] for a name that is not in the [Roster].
var ErrUnknownPlayer = errors.New("unknown player")

// Parse returns the constructor for a built-in player written as a name, in
// any letter case, with options if wanted: "genius", "mcts:sims=500".
// An error lists the valid names or options.
func Parse(spec string) (func() NimPlayer, error) {
	name, options, _ := strings.Cut(spec, ":")
	var names []string
	for _, b := range Roster() {
		// Hyphens are optional, because reports write take-one as TakeOne.
		withoutHyphens := strings.ReplaceAll(b.Name, "-", "")
		if strings.EqualFold(name, b.Name) || strings.EqualFold(name, withoutHyphens) {
			construct, err := b.parse(options)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", b.Name, err)
			}
			return construct, nil
		}
		names = append(names, b.Name)
	}
	return nil, fmt.Errorf("%w %q: the built-in ones are %s", ErrUnknownPlayer, name, strings.Join(names, ", "))
}

// parse returns the player's constructor for options such as "sims=500". An option
// that is not given has its default value.
func (b Builtin) parse(options string) (func() NimPlayer, error) {
	values := map[string]string{}
	var names []string
	for _, o := range b.Options {
		values[o.Name] = o.Default
		names = append(names, o.Name)
	}

	given := map[string]bool{}
	for _, option := range splitOptions(options) {
		name, value, _ := strings.Cut(option, "=")
		name = strings.ToLower(strings.TrimSpace(name))
		switch _, known := values[name]; {
		case len(names) == 0:
			return nil, fmt.Errorf("unknown option %q: this player has no options", name)
		case !known:
			return nil, fmt.Errorf("unknown option %q: the options are %s", name, strings.Join(names, ", "))
		case value == "":
			return nil, fmt.Errorf("%s has no value: write %[1]s=VALUE", name)
		case given[name]:
			return nil, fmt.Errorf("%s is given twice", name)
		}
		values[name], given[name] = value, true
	}
	return b.configure(values)
}

// splitOptions splits at each comma that starts a new name=value, so that a
// file name may hold commas.
func splitOptions(options string) []string {
	var all []string
	for part := range strings.SplitSeq(options, ",") {
		if len(all) > 0 && !strings.Contains(part, "=") {
			all[len(all)-1] += "," + part
		} else if part != "" {
			all = append(all, part)
		}
	}
	return all
}
