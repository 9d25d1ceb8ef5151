//go:build load

package load_test

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/rig/rigtest"
)

const (
	mib = 1 << 20
	gib = 1 << 30

	// streamingMB is the most that any one process may hold while data passes through it.
	streamingMB = 64
	// timeCap ends a case that hangs. It leaves room for a machine that is busy with other work.
	timeCap = 5 * time.Minute
)

func TestLoad(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(timeCap)
	SetDefaultEventuallyPollingInterval(20 * time.Millisecond)
	RunSpecs(t, "load")
}

var (
	bin    string
	worker rig.Worker
)

var _ = BeforeSuite(func() {
	var err error
	bin, err = filepath.Abs("../../bin")
	Expect(err).NotTo(HaveOccurred())
	worker = rigtest.NewWorker(bin)
	fmt.Printf("\n%-58s %14s %14s %14s %14s\n", "At full size (× a tenth of it)", "Seconds", "Host MB", "Agent MB", "All MB")
})

// holds defines a case. It runs at a tenth of its size and then in full, each on a fresh machine, and
// fails if one of Gangway's processes ever has more than capMB. How the figures grow is only printed.
func holds(name string, size int, capMB float64, work func(t *trial, size int)) {
	It(name, func(ctx context.Context) {
		tenth, full := try(ctx, size/10, capMB, work), try(ctx, size, capMB, work)
		grown := func(from, to float64) string {
			if from == 0 {
				return fmt.Sprintf("%.1f", to)
			}
			return fmt.Sprintf("%.1f (%.1f×)", to, to/from)
		}
		fmt.Printf("\r%-58s %14s %14s %14s %14s\n", name,
			grown(tenth.seconds, full.seconds), grown(tenth.host, full.host), grown(tenth.agent, full.agent), grown(tenth.all, full.all))
	}, SpecTimeout(timeCap))
}

func try(ctx context.Context, size int, capMB float64, work func(*trial, int)) figures {
	ctx, cancel := context.WithCancel(ctx)
	machine, err := worker.NewMachine(ctx)
	Expect(err).NotTo(HaveOccurred())
	t := &trial{ctx: ctx, machine: machine, meter: startMeter(capMB)}
	defer func() {
		cancel()
		for _, end := range t.endings {
			end()
		}
		Expect(machine.Close()).To(Succeed())
	}()
	// This also runs after a failure, which a process that was ended at the cap would explain.
	defer func() { Expect(t.meter.stop()).To(Succeed()) }()
	t.arrange("")
	work(t, size)
	return t.meter.read()
}
