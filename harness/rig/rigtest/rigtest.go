// Package rigtest gives a Ginkgo suite machines of the local target, and removes them again.
package rigtest

import (
	"context"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/rig"
)

// NewWorker opens the target with the programs in a folder. Call it in a BeforeSuite.
func NewWorker(binDir string) rig.Worker {
	ginkgo.GinkgoHelper()
	target, err := rig.Open(context.Background(), rig.Options{Target: rig.Local, BinDir: binDir})
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	ginkgo.DeferCleanup(target.Close)
	worker, err := target.NewWorker(context.Background())
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return worker
}

// NewMachine makes a machine that lasts as long as the spec.
func NewMachine(ctx context.Context, worker rig.Worker) rig.Machine {
	ginkgo.GinkgoHelper()
	machine, err := worker.NewMachine(ctx)
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	ginkgo.DeferCleanup(machine.Close)
	return machine
}
