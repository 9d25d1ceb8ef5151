package realwsl_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/wsl/wsltest"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/rig/rigtest"
)

func TestRealWSL(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "realwsl")
}

var (
	ctx      = context.Background()
	programs string
	worker   rig.Worker
	// machine is a fake one, in the place of the machine whose WSL the target uses.
	machine rig.Machine
)

var _ = BeforeSuite(func() {
	programs = GinkgoT().TempDir()
	Expect(wsltest.Build(programs, "harness/cmd/...")).To(Succeed())
	worker = rigtest.NewWorker(programs)
})

var _ = BeforeEach(func() {
	machine = rigtest.NewMachine(ctx, worker)
})
