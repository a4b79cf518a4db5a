//go:build go1.21

package goadapter

import (
	"fmt"
	"reflect"
	"strconv"
)

// appendPiles writes each size after a space.
func appendPiles(line []byte, piles []int) []byte {
	for _, size := range piles {
		line = append(line, ' ')
		line = strconv.AppendInt(line, int64(size), 10)
	}
	return line
}

// appendResults writes a call's results as numbers. Any other value is written as words, so that it
// cannot be taken for a move. If one result is an error, appendResults returns that error.
func appendResults(line []byte, results []any) ([]byte, error) {
	for _, result := range results {
		switch v := result.(type) {
		case []int:
			line = appendPiles(line, v)
		case error:
			return nil, v
		case nil, bool: // a nil error or an "ok" is not part of the move
		default:
			line = appendValue(line, reflect.ValueOf(v))
		}
	}
	return line, nil
}

// appendValue writes the numbers in a value of any type: an integer, a list, or a struct of two
// integers.
func appendValue(line []byte, v reflect.Value) []byte {
	v = reflect.Indirect(v)
	switch {
	case !v.IsValid():
		return append(line, " nil"...)
	case v.CanInt() || v.CanUint():
		return appendPiles(line, []int{int(v.Convert(reflect.TypeOf(0)).Int())})
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		for i := 0; i < v.Len(); i++ {
			line = appendValue(line, v.Index(i))
		}
		return line
	case v.Kind() == reflect.Struct && v.NumField() == 2 && v.Field(0).CanInt() && v.Field(1).CanInt():
		return appendPiles(line, []int{int(v.Field(0).Int()), int(v.Field(1).Int())})
	}
	return fmt.Appendf(line, " a value of the type %s", v.Type())
}
