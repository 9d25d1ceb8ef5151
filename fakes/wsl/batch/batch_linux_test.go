//go:build !cgo

package batch_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/wsl/batch"
)

func TestEveryThreadAndChildEnters(t *testing.T) {
	g := NewWithT(t)
	policyIn := func(stat []byte, err error) string {
		g.Expect(err).NotTo(HaveOccurred())
		const policyField = 40
		return strings.Fields(string(stat))[policyField]
	}
	const normal, batched = "0", "3"
	want := policyIn(os.ReadFile("/proc/self/stat"))
	inherited := want != normal
	if !inherited {
		want = batched
	}

	batch.Enter()

	g.Expect(batch.Entered()).To(Equal(want == batched))
	g.Expect(policyIn(exec.Command("cat", "/proc/self/stat").Output())).To(Equal(want))
	if !inherited {
		g.Expect(exec.Command("cat", "/proc/self/timerslack_ns").Output()).To(BeEquivalentTo("1000000\n"))
	}
	threads, _ := filepath.Glob("/proc/self/task/*/stat")
	g.Expect(threads).NotTo(BeEmpty())
	for _, thread := range threads {
		g.Expect(policyIn(os.ReadFile(thread))).To(Equal(want))
	}
}
