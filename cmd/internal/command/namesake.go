package command

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Namesake returns a file or a folder here that has the name of a built-in player, or "" if there is none.
// The user may wrongly think that this file is playing.
func Namesake(builtin string) string {
	outputs := []string{".class", ".log", ".html", ".json", ".jsonl", ".txt"}
	bare := strings.NewReplacer("-", "", "_", "")

	entries, _ := os.ReadDir(".") // A folder that cannot be listed needs no note.
	for _, entry := range entries {
		name, extension := entry.Name(), filepath.Ext(entry.Name())
		stem := name
		if !entry.IsDir() {
			stem = strings.TrimSuffix(name, extension)
		}

		if strings.EqualFold(bare.Replace(stem), bare.Replace(builtin)) && !slices.Contains(outputs, extension) {
			return name
		}
	}
	return ""
}
