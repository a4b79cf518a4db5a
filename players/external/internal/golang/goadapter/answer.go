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

// appendResults writes what a call returned as numbers, or else so that it cannot pass for them.
// An error among the results is the call's failure.
func appendResults(line []byte, results []any) ([]byte, error) {
	for _, result := range results {
		switch v := result.(type) {
		case []int:
			line = appendPiles(line, v)
		case error:
			return nil, v
		case nil, bool: // no error, or an "ok"
		default:
			line = appendValue(line, reflect.ValueOf(v))
		}
	}
	return line, nil
}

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
