package referee

import (
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// panicSite names the player's line that raised a panic. Call it while the panic unwinds.
// A panic inside the standard library is charged to the line that called the library.
func panicSite() string {
	var callers [64]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])

	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !inStandardLibrary(frame.Function) {
			return fmt.Sprintf(" (%s:%d)", path.Base(frame.File), frame.Line)
		}
	}
	return ""
}

// inStandardLibrary takes a function's full name, such as "slices.Max[...]" or "example.com/bot.Move".
// Outside the standard library, only the main module's path can start with a word that has no dot.
func inStandardLibrary(function string) bool {
	first, _, hasSlash := strings.Cut(function, "/")
	if !hasSlash {
		first, _, _ = strings.Cut(function, ".")
	}
	if first == "main" || strings.Contains(first, ".") {
		return false
	}

	root, known := mainModuleRoot()
	return !known || strings.TrimSuffix(first, "_test") != root
}

// mainModuleRoot returns the first element of the main module's path, if the program has build information.
// It reads that once, because a player may panic in every game.
var mainModuleRoot = sync.OnceValues(func() (root string, known bool) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "", false
	}
	root, _, _ = strings.Cut(info.Main.Path, "/")
	return root, true
})
