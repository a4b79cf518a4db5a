package ledger

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// moves are renamings that can be taken back.
type moves []move

type move struct{ from, to string }

// rename moves a file or a folder. A move that replaces a file is final, as taking it back would leave none.
func (m *moves) rename(from, to string) error {
	_, err := os.Lstat(to)
	isFree := errors.Is(err, fs.ErrNotExist)
	err = os.Rename(from, to)
	if err == nil && isFree {
		*m = append(*m, move{from, to})
	}
	return err
}

func (m *moves) undo() (err error) {
	for _, done := range slices.Backward(*m) {
		err = errors.Join(err, os.Rename(done.to, done.from))
	}
	return err
}
