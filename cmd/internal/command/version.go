package command

import "runtime/debug"

// Release is set by the linker, in the programs that .ci/release builds.
var Release string

// Version returns Release, or else the version that Go noted when it built the program.
func Version() string {
	if Release != "" {
		return Release
	}
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
