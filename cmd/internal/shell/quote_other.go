//go:build !windows

package shell

func quote(word string) string { return quotePOSIX(word) }
