package loopback

func opener() []string { return []string{"rundll32", "url.dll,FileProtocolHandler"} }
