package course

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// refuse returns an error that names a node's line.
func refuse(at *yaml.Node, format string, args ...any) error {
	return refuseLine(at.Line, format, args...)
}

func refuseLine(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}

// yamlError returns the first problem that the YAML library reports, without the library's name.
func yamlError(err error) error {
	if problems, ok := errors.AsType[*yaml.TypeError](err); ok {
		return errors.New(problems.Errors[0])
	}
	return errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
}

// resolveAlias returns the node that an alias such as *name stands for, or else the node itself.
func resolveAlias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Tag == "!!null" }

// decodeKeys decodes a mapping into a struct or a map.
func decodeKeys(n *yaml.Node, to any) error {
	if resolveAlias(n).Kind != yaml.MappingNode {
		return refuse(n, "expected keys with values, such as name: Nim")
	}
	if err := n.Decode(to); err != nil {
		return yamlError(err)
	}
	return nil
}

// decodeKnownKeys decodes a mapping into a struct, and refuses a key for which the struct has no field.
//
// The library's KnownFields cannot do this job. It is an option of a Decoder, and does not reach the
// nodes that an UnmarshalYAML method decodes. Its message also names a Go type, and not the valid keys.
func decodeKnownKeys[Struct any](n *yaml.Node, what string) (Struct, error) {
	var decoded Struct
	if err := decodeKeys(n, &decoded); err != nil {
		return decoded, err
	}

	known := keysOf[Struct]()
	for pair := range slices.Chunk(resolveAlias(n).Content, 2) {
		if key := pair[0]; !slices.Contains(known, key.Value) {
			return decoded, refuse(key, "unknown key %s: %s has %s", key.Value, what, strings.Join(known, ", "))
		}
	}
	return decoded, nil
}

// keyLines returns the line of each key in a mapping.
func keyLines(mapping *yaml.Node) map[string]int {
	lines := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		lines[pair[0].Value] = pair[0].Line
	}
	return lines
}

// keysOf returns the keys that decode into the fields of a struct.
func keysOf[Struct any]() []string {
	var keys []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Struct]()) {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// checkNoValueIsMissing refuses a key or a dash with nothing after it, which the library would skip.
// Only overrides may be empty, since an instructor adds and removes those.
func checkNoValueIsMissing(n *yaml.Node) error {
	for i, child := range n.Content {
		isValue := n.Kind == yaml.MappingNode && i%2 == 1 // In a mapping, keys and values alternate.
		isOverrides := isValue && n.Content[i-1].Value == "overrides"
		if isNull(child) && !isOverrides {
			return refuse(child, "expected one value here")
		}
		if err := checkNoValueIsMissing(child); err != nil {
			return err
		}
	}
	return nil
}
