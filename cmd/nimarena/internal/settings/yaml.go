package settings

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ErrUnknownKey says that a key of a course file stands for no setting that a course may have.
var ErrUnknownKey = errors.New("unknown key")

// SetKey sets what a key of a course file stands for. The key may have - or _ between its words.
func (s *Settings) SetKey(key string, texts []string) error {
	for _, f := range fields {
		isNamed := key == f.key() || key == f.name
		if !isNamed || !f.is(InCourse) {
			continue
		}

		takesSeveral := f.form.isList || f.form.hasCommas
		if len(texts) != 1 && !takesSeveral {
			return fmt.Errorf("%s takes one value, not %d", key, len(texts))
		}
		value, err := f.parse(texts)
		if err != nil {
			return fmt.Errorf("%s is %q: %w", key, strings.Join(texts, ","), err)
		}
		f.put(s, value)
		return nil
	}
	return fmt.Errorf("%w %s", ErrUnknownKey, key)
}

// Keys returns the settings that are set and that a course may have, as the keys and values of a course file.
func (s Settings) Keys() map[string]*yaml.Node {
	keys := map[string]*yaml.Node{}
	for _, f := range fields {
		if !f.isSet(&s) || !f.is(InCourse) {
			continue
		}

		texts := f.texts(&s)
		if f.form.hasCommas {
			texts = strings.Split(texts[0], ",")
		}
		list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, text := range texts {
			list.Content = append(list.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: text})
		}

		keys[f.key()] = list
		if len(texts) == 1 {
			keys[f.key()] = list.Content[0]
		}
	}
	return keys
}
