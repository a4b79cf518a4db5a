package record

import (
	"bufio"
	"bytes"
	"io"
)

// longestLine holds a game of the most moves that can be recorded.
const longestLine = 128 << 20

// scanLines gives each line with its ending, which is LF, CRLF or CR.
func scanLines(in io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), longestLine)
	lines.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		line, _, ended := bytes.Cut(data, []byte("\n"))
		size := min(len(line)+1, len(data))
		cr := bytes.IndexByte(line, '\r')
		if cr >= 0 && cr+1 < len(line) {
			size, ended = cr+1, true
		}
		if size == 0 || !ended && !atEnd {
			return 0, nil, nil
		}
		return size, data[:size], nil
	})
	return lines
}
