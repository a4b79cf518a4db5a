//go:build !windows

package command

func quote(word string) string { return quotePOSIX(word) }
