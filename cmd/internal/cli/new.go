package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/shell"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players/external"
)

func (a *app) newBot() *cobra.Command {
	return &cobra.Command{
		Use:     "new go|python|java|js PATH",
		Short:   "Write a working bot to start from",
		Example: "  nimarena new python bot.py\n  nimarena new java MyPlayer.java",
		Args:    arguments(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion,
			cobra.ShellCompDirective) {
			if len(args) == 0 {
				return []string{"go", "python", "java", "js"}, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(_ *cobra.Command, args []string) error {
			path := args[1]
			info, err := os.Stat(path)
			if err == nil && info.IsDir() || path == "" || os.IsPathSeparator(path[len(path)-1]) {
				path = filepath.Join(path, "MyPlayer")
			}
			path, source, err := external.Starter(args[0], path)
			if err != nil {
				return err
			}
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return failed(err)
			}
			f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s exists, and is left as it is: choose another name", path)
			} else if err != nil {
				return failed(err)
			}
			_, err = f.Write(source)
			err = errors.Join(err, f.Close())
			if err != nil {
				return failed(err)
			}
			fmt.Fprintf(a.out, "Wrote %s. To see where it goes wrong, run:\n  %s\n", plain.Text(path),
				shell.Line("nimarena", "check", shell.Argument(path)))
			return nil
		},
	}
}
