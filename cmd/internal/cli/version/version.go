// Package version tells which release of nimarena this is.
package version

import "runtime/debug"

// Release is set by the linker, in the programs that .ci/release builds.
var Release string

// String returns Release, or else the version that Go noted when it built the program.
func String() string {
	if Release != "" {
		return Release
	}
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
