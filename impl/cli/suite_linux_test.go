// Package cli_test uses the built command on a fake machine, as a script or a person does.
package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/wsl/wsltest"
)

func TestCLI(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "impl/cli")
}

var programs string

var _ = BeforeSuite(func() {
	programs = GinkgoT().TempDir()
	Expect(wsltest.Build(programs, "fakes/wsl/cmd/fakewsl", "impl/cmd/gangway", "agent/cmd/gangway-agent")).To(Succeed())
	agent := filepath.Join(programs, "gangway-agent")
	Expect(os.Rename(agent, agent+"-linux-"+runtime.GOARCH)).To(Succeed())
})

// hostShell prepares bash on the Windows side of a new machine, with gangway on its PATH.
func hostShell(args ...string) *exec.Cmd {
	shell := exec.Command(filepath.Join(programs, "fakewsl"), append([]string{"run", "--backend", "local", "--", "bash", "--norc"}, args...)...)
	shell.Env = append(os.Environ(), "PATH="+programs+":"+os.Getenv("PATH"), "PS1=host> ", "TERM=dumb", "HISTFILE=")
	return shell
}
