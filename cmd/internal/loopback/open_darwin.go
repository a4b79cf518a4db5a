package loopback

func opener() []string { return []string{"open"} }
