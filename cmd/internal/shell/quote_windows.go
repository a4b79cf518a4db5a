package shell

func quote(word string) string { return quoteWindows(word) }
