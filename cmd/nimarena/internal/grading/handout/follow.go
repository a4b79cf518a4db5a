package handout

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

// Follow returns the folders to include so that the course's game follows the course's rules.
// If an included folder has a file of rules that is out of date, Follow adds a temporary folder
// with a corrected copy, which takes precedence.
func Follow(include []string, rules nim.Rules, start []int, tempDir func() (string, error)) ([]string, error) {
	for _, dir := range include {
		java := submission.ReadFile(filepath.Join(dir, javaRulesName))
		if current := javaRules(java, rules, start); !bytes.Equal(java, current) {
			temporary, err := writeTemporary(tempDir, map[string][]byte{javaRulesName: current})
			return append(include, temporary), err // In Java, the last folder wins.
		}

		json := submission.ReadFile(filepath.Join(dir, jsonRulesName))
		if current := jsonRules(rules, start); len(json) > 0 && !bytes.Equal(json, current) {
			corrected := readersOfJSONRules(dir)
			corrected[jsonRulesName] = current
			temporary, err := writeTemporary(tempDir, corrected)
			return slices.Concat([]string{temporary}, include), err // In the other languages, the first wins.
		}
	}
	return include, nil
}

// readersOfJSONRules returns the sources in dir that read the rules from the file beside them, by name.
func readersOfJSONRules(dir string) map[string][]byte {
	readers := map[string][]byte{}
	entries, _ := os.ReadDir(dir) // The rules have just been read from this folder.
	for _, entry := range entries {
		if !external.IsSource(entry.Name()) {
			continue
		}

		source := submission.ReadFile(filepath.Join(dir, entry.Name()))
		if bytes.Contains(source, []byte(jsonRulesName)) {
			readers[entry.Name()] = source
		}
	}
	return readers
}

// writeTemporary writes files into a new temporary folder, and returns that folder.
func writeTemporary(tempDir func() (string, error), files map[string][]byte) (string, error) {
	dir, err := tempDir()
	if err != nil {
		return "", err
	}

	for name, data := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	return dir, err
}
