// Package gradescope holds the two scripts of an autograder, which nimarena new course writes.
package gradescope

import "embed"

// Scripts has setup.sh and run_autograder.
//
//go:embed setup.sh run_autograder
var Scripts embed.FS
