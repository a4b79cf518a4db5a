package main

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// writeClass saves the download and the gradebook that docs/grading.md is walked with.
func writeClass(t *testing.T, dir string) {
	t.Helper()
	genius := strings.ReplaceAll(read(t, "cmd/nimarena/internal/grading/handout/template/java/private/GeniusPlayer.java"), "GeniusPlayer", "MyPlayer")
	f, err := os.Create(filepath.Join(dir, "submissions.zip"))
	require.NoError(t, err)
	download := zip.NewWriter(f)
	sheet := "Student,ID,Section,Nim (8)\n    Points Possible,,,100.00\n"
	program := func(name, opponent string) string {
		return fmt.Sprintf("class %s { public static void main(String[] a) { Game.play(new %s(), new MyPlayer(), Game.piles(a)); } }", name, opponent)
	}
	attachment := 500
	for i, s := range []struct{ name, bot, extra, late string }{
		{name: "Lee, Ann", bot: genius},
		{name: "Ng, Bo", bot: strings.Replace(genius, "int sum = 0;", "int sum = state[4] * 0;", 1), late: "_LATE"},
		{name: "Oh, Cy", bot: genius, extra: "final.rar"},
		{name: "Wu, Di"},
	} {
		sheet += fmt.Sprintf("%q,%d,A,\n", s.name, 11+i)
		for _, file := range [][2]string{
			{"MyPlayer-1.java", s.bot}, {"HumanVsMyPlayer.java", program("HumanVsMyPlayer", "HumanPlayer")},
			{"MyPlayerVsRandom.java", program("MyPlayerVsRandom", "RandomPlayer")}, {"readme.txt", "Mine."}, {s.extra, "?"},
		} {
			if attachment++; s.bot != "" && file[0] != "" {
				sender := strings.ToLower(strings.ReplaceAll(s.name, ", ", "")) + s.late
				w, err := download.Create(fmt.Sprintf("%s_%d_%d_%s", sender, 11+i, attachment, file[0]))
				require.NoError(t, err)
				fmt.Fprint(w, file[1])
			}
		}
	}
	require.NoError(t, download.Close())
	require.NoError(t, f.Close())
	require.NoError(t, os.WriteFile(filepath.Join(dir, "export.csv"), []byte(sheet), 0o600))
}
