// Package testkit holds what the tests of several packages share: a brute-force
// solver, benchmarks against a baseline, golden listings, a temporary cache, and skips for missing programs.
// Its own tests check the listing of the public API and the direction of imports.
package testkit
