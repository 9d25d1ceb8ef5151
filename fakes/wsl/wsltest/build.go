// Package wsltest helps the test suites that run on the fake.
package wsltest

import (
	"fmt"
	"os"
	"os/exec"
)

// Build puts the programs that every backend needs into a folder to use as its BinDir.
// More are named by their folders in the repository, such as "impl/cmd/gangway".
func Build(folder string, more ...string) error {
	args := []string{"build", "-trimpath", "-ldflags=-s -w", "-o", folder + string(os.PathSeparator)}
	for _, program := range append(more, "fakes/wsl/cmd/fakewsl-launcher", "fakes/wsl/cmd/fakewsl-init") {
		args = append(args, "github.com/gangway-wsl/gangway/"+program)
	}
	build := exec.Command("go", args...)
	// The init runs in distros that have no C library.
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the programs: %w\n%s", err, output)
	}
	return nil
}
