// Package load holds the real programs to their limits under far more work than usual. Its specs need
// the build tag load and the programs in bin/: `make load` runs them.
package load
