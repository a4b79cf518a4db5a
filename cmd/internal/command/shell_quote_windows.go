package command

func quote(word string) string { return quoteWindows(word) }
