//go:build !windows

package record

// lockSuffix is empty, so the record itself is locked.
const lockSuffix = ""
