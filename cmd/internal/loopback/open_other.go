//go:build !darwin && !windows

package loopback

import "os"

func opener() []string {
	if os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil // xdg-open would start a text browser in our terminal
	}
	return []string{"xdg-open"}
}
