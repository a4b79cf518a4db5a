package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// longestLine holds a game of the most moves that can be recorded.
const longestLine = 128 << 20

var errTooLong = fmt.Errorf("the line is over %d MB long", longestLine>>20)

// readLine returns the next line with its ending, which is LF, CRLF or CR, or
// else io.EOF. The line is valid until the next call.
func readLine(in *bufio.Reader) ([]byte, error) {
	var long []byte
	for {
		_, err := in.Peek(2) // so that the two bytes of CRLF are seen together
		atEnd := errors.Is(err, io.EOF)
		if err != nil && !atEnd {
			return nil, err
		}
		data, _ := in.Peek(in.Buffered())
		size, ended := lineSize(data, atEnd)
		_, _ = in.Discard(size) // they are buffered
		if ended && long == nil {
			return data[:size], nil
		}
		long = append(long, data[:size]...)
		switch {
		case len(long) == 0:
			return nil, io.EOF
		case ended || atEnd:
			return long, nil
		case len(long) > longestLine:
			return nil, errTooLong
		}
	}
}

// lineSize returns how much of data belongs to the current line, and whether that is its end.
func lineSize(data []byte, atEnd bool) (size int, ended bool) {
	lf := bytes.IndexByte(data, '\n')
	if lf >= 0 {
		data = data[:lf+1]
	}
	cr := bytes.IndexByte(data, '\r')
	switch {
	case cr < 0 || cr+1 == lf:
		return len(data), lf >= 0
	case cr+1 == len(data) && !atEnd:
		return cr, false // an LF may follow
	}
	return cr + 1, true
}
