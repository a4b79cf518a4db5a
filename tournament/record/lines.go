package record

import (
	"bufio"
	"bytes"
	"io"
)

// maxLineSize holds a game of the most moves that can be recorded.
const maxLineSize = 128 << 20

// scanLines gives each line with its ending, which is LF, CRLF or CR.
func scanLines(in io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), maxLineSize)

	// A long line arrives in many pieces, and what has been searched is not searched again.
	searched := 0
	lines.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		size, ended := lineEnd(data[searched:])
		if !ended && !atEnd || len(data) == 0 {
			searched = max(len(data)-1, 0) // The last byte may be half of a CRLF.
			return 0, nil, nil
		}

		size += searched
		searched = 0
		return size, data[:size], nil
	})
	return lines
}

// lineEnd returns the size of the first line with its ending, and whether that ending is certain.
func lineEnd(data []byte) (size int, ended bool) {
	line, _, ended := bytes.Cut(data, []byte("\n"))
	if cr := bytes.IndexByte(line, '\r'); cr >= 0 && cr+1 < len(line) {
		return cr + 1, true
	}
	return min(len(line)+1, len(data)), ended
}
