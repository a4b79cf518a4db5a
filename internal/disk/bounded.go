package disk

import (
	"errors"
	"io"
	"os"
)

// ErrTooLarge reports that a file is larger than the limit given to [ReadLimited].
var ErrTooLarge = errors.New("the file is too large")

// ReadLimited returns a file's bytes as they are, unless there are more than limit.
func ReadLimited(path string, limit int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if len(data) > limit {
		return nil, ErrTooLarge
	}
	return data, err
}
