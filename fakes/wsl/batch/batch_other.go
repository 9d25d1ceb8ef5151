//go:build !linux

package batch

// Enter does nothing, since only Linux has the policy.
func Enter() {}
