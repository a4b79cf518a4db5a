package command

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Namesake returns a file or a folder here that has the name of a built-in player, or "" if there is none.
// Its user may well think that it is what plays.
func Namesake(builtin string) string {
	outputs := []string{".class", ".log", ".html", ".json", ".jsonl", ".txt"}
	bare := strings.NewReplacer("-", "", "_", "")

	entries, _ := os.ReadDir(".") // What cannot be listed was hardly meant.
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
