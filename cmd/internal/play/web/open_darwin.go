package web

func opener() []string { return []string{"open"} }
