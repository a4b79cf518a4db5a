package handout

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// publicPart returns the course without the lines of its rubric that students cannot run themselves.
func publicPart(c *course.Course) *course.Course {
	return c.Without(func(l course.Line) bool { return l.Hidden || l.With != nil })
}

// courseFile returns the course file for students. It is written from an
// allow-list of keys and public settings, so that no other key can reach students.
func (h *Handout) courseFile(c *course.Course) (text []byte, err error) {
	keys := map[string]any{
		"version": 1, "name": c.Name, "language": c.Language, "implements": c.Implements, "forbid": c.Forbid,
		"require": c.Require, "boards": c.Boards, "hints": string(c.Hints),
	}
	for key, value := range c.Settings.Only(settings.Public).Keys() {
		keys[key] = value
	}
	for name := range h.files {
		if strings.HasPrefix(name, givenDir) {
			keys["include"] = givenDir
		}
	}

	if adapter := c.Settings.Adapter; adapter != "" {
		name := path.Join(keptDir, filepath.Base(adapter))
		keys["adapter"] = name
		err = h.add(name, adapter)
	}

	lines := []map[string]any{}
	for i, l := range c.Rubric {
		line := map[string]any{
			"check": l.Check, "manual": l.Manual, "name": l.Name, "run": l.Run, "bonus": l.Bonus, "needs": l.Needs,
			"above": l.Above, "expect": l.Expect, "reject": l.Reject, "timeout": l.Timeout,
		}
		if l.Stdin != "" {
			name := path.Join(keptDir, fmt.Sprintf("input-%d.txt", i+1))
			line["stdin"] = name
			err = errors.Join(err, h.add(name, c.Resolve(l.Stdin)))
		}
		line = withoutZeros(line)
		line["points"] = l.Points
		lines = append(lines, line)
	}
	if len(lines) == 0 { // With no rubric at all, the default one would apply.
		lines = append(lines, map[string]any{"check": course.Compiles, "points": 0})
	}
	keys["rubric"] = lines

	var top yaml.Node
	err = errors.Join(err, top.Encode(withoutZeros(keys)))
	for _, value := range top.Content {
		value.Style |= yaml.FlowStyle
		if len(value.Content) > 0 && value.Content[0].Kind == yaml.MappingNode {
			value.Style = 0 // The rubric reads best with its lines apart.
		}
	}

	text, marshalErr := yaml.Marshal(&top)
	return append([]byte(handoutMarker), text...), errors.Join(err, marshalErr)
}

func withoutZeros(keys map[string]any) map[string]any {
	maps.DeleteFunc(keys, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
	return keys
}
