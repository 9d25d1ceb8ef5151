// Package wsltest builds the fake's programs for a test suite.
package wsltest

import (
	"fmt"
	"os"
	"os/exec"
)

// Build puts the named programs, and those that every backend needs, into a folder to use as its BinDir.
func Build(folder string, more ...string) error {
	args := []string{"build", "-trimpath", "-ldflags=-s -w", "-o", folder + string(os.PathSeparator)}
	for _, program := range append(more, "fakewsl-launcher", "fakewsl-init") {
		args = append(args, "github.com/gangway-wsl/gangway/fakes/wsl/cmd/"+program)
	}
	build := exec.Command("go", args...)
	// The init runs in distros that have no C library.
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the fake WSL: %w\n%s", err, output)
	}
	return nil
}
