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
func (h *Handout) courseFile(c *course.Course) ([]byte, error) {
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

	var adapterErr, rubricErr error
	if adapter := c.Settings.Adapter; adapter != "" {
		name := path.Join(supportDir, filepath.Base(adapter))
		keys["adapter"] = name
		adapterErr = h.add(name, adapter)
	}
	keys["rubric"], rubricErr = h.rubricLines(c)

	text, encodeErr := encodeCourse(withoutZeros(keys))
	return text, errors.Join(adapterErr, rubricErr, encodeErr)
}

// rubricLines returns the keys of each line of the rubric, and packs the input that those lines type.
func (h *Handout) rubricLines(c *course.Course) (lines []map[string]any, err error) {
	for i, l := range c.Rubric {
		line := withoutZeros(map[string]any{
			"check": l.Check, "manual": l.Manual, "name": l.Name, "run": l.Run, "bonus": l.Bonus, "needs": l.Needs,
			"above": l.Above, "expect": l.Expect, "reject": l.Reject, "timeout": l.Timeout,
		})
		line["points"] = l.Points // This key is required, even if it is 0.

		if l.Stdin != "" {
			name := path.Join(supportDir, fmt.Sprintf("input-%d.txt", i+1))
			line["stdin"] = name
			err = errors.Join(err, h.add(name, c.Resolve(l.Stdin)))
		}
		lines = append(lines, line)
	}

	if len(lines) == 0 { // With no rubric at all, the default one would apply.
		lines = append(lines, map[string]any{"check": course.Compiles, "points": 0})
	}
	return lines, err
}

// encodeCourse returns the text of a handout's course file. Each key but the rubric takes one line.
func encodeCourse(keys map[string]any) ([]byte, error) {
	var top yaml.Node
	if err := top.Encode(keys); err != nil {
		return nil, err
	}

	for _, value := range top.Content {
		value.Style |= yaml.FlowStyle
		if isRubric := len(value.Content) > 0 && value.Content[0].Kind == yaml.MappingNode; isRubric {
			value.Style = 0
		}
	}

	text, err := yaml.Marshal(&top)
	return append([]byte(handoutMarker), text...), err
}

// withoutZeros deletes the keys that have a zero value, and returns the same map.
func withoutZeros(keys map[string]any) map[string]any {
	maps.DeleteFunc(keys, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
	return keys
}
