package state_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/state"
)

func TestState(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "state")
}

var _ = Describe("Tidy", func() {
	It("never deletes from a cache that a call has taken up again", func() {
		own, err := state.Of(filepath.Join(GinkgoT().TempDir(), "agent-1"))
		Expect(err).NotTo(HaveOccurred())
		private := func(workspace string) string {
			lasting, _, err := own.Private(workspace)
			Expect(err).NotTo(HaveOccurred())
			return lasting
		}
		stale, recent := private("/stale"), private("/recent")
		for i := range 200 {
			Expect(os.Mkdir(filepath.Join(stale, "module-"+strconv.Itoa(i)), 0o500)).To(Succeed())
		}
		Expect(os.WriteFile(recent+"/kept", nil, 0o600)).To(Succeed())
		longAgo := time.Now().AddDate(0, 0, -31)
		Expect(os.Chtimes(stale, longAgo, longAgo)).To(Succeed())

		own.Tidy()
		Expect(filepath.Glob(private("/stale") + "/module-*")).To(BeEmpty())
		Expect(os.WriteFile(stale+"/new", nil, 0o600)).To(Succeed())

		Eventually(filepath.Glob, time.Minute).WithArguments(own.Path + "/*").Should(ConsistOf(own.Path + "/private"))
		Expect([]string{stale + "/new", recent + "/kept"}).To(HaveEach(BeARegularFile()))
	})
})
