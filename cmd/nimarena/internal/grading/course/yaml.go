package course

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/internal/prose"
)

func refuse(at *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", at.Line, fmt.Sprintf(format, args...))
}

func follow(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func eachKey(mapping *yaml.Node, visit func(key, value *yaml.Node) error) error {
	if mapping.Kind != yaml.MappingNode {
		return refuse(mapping, "expected keys with values, such as name: Nim")
	}
	var seen []string
	for pair := range slices.Chunk(mapping.Content, 2) {
		if slices.Contains(seen, pair[0].Value) {
			return refuse(pair[0], "%s is given twice", pair[0].Value)
		}
		seen = append(seen, pair[0].Value)
		if err := visit(pair[0], follow(pair[1])); err != nil {
			return err
		}
	}
	return nil
}

func text(n *yaml.Node) (string, error) {
	if n.Kind != yaml.ScalarNode || n.Tag == "!!null" || n.Value == "" {
		return "", refuse(n, "expected one value here")
	}
	if strings.ContainsAny(string([]rune(n.Value)[0]), "“”‘’") {
		return "", refuse(n, "%s has curly quotes: use straight ones", n.Value)
	}
	return n.Value, nil
}

// texts takes a list, or one value for a list of one.
func texts(n *yaml.Node) (all []string, err error) {
	items := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		items = n.Content
	}
	for _, item := range items {
		value, err := text(follow(item))
		if err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, nil
}

// names is texts for a list that would pass for one odd name if its brackets were left out.
func names(n *yaml.Node) ([]string, error) {
	if n.Kind == yaml.ScalarNode && strings.ContainsAny(n.Value, ",;") {
		return nil, refuse(n, "a list has brackets and commas: write [%s]", strings.ReplaceAll(n.Value, ";", ","))
	}
	return texts(n)
}

const mostPoints = 1e6

func number(n *yaml.Node, most float64) (float64, error) {
	x, err := strconv.ParseFloat(n.Value, 64)
	if err != nil || math.IsNaN(x) || x < 0 || x > most {
		return 0, refuse(n, "%q is not a number from 0 to %s; a decimal has a point, as in 0.5",
			n.Value, prose.Number(int(most)))
	}
	return x, nil
}

func truth(n *yaml.Node) (is bool, err error) {
	if n.Tag == "!!null" || n.Decode(&is) != nil {
		return false, refuse(n, "expected true or false here")
	}
	return is, nil
}
