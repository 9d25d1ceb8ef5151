package procs_test

import (
	"os"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = Describe("a login that hung", func() {
	It("is tried again later, though no rc file has changed", func() {
		profile, cold := home+"/.bash_profile", home+"/cold"
		Expect(os.WriteFile(cold, nil, 0o600)).To(Succeed())
		Expect(os.WriteFile(profile, []byte("[ -e ~/cold ] && sleep 300\nexport TOOL=found\n"), 0o600)).To(Succeed())
		DeferCleanup(os.Remove, profile)

		usual := runner.SwapLoginTimeout(20 * time.Millisecond)
		printed, reply := run(`echo "$TOOL"`)
		runner.SwapLoginTimeout(usual)
		Expect(printed).To(Equal("\n"))
		Expect(reply.Notes).To(ConsistOf(HaveField("Kind", protocol.NoteLoginFailed)))

		Expect(os.Remove(cold)).To(Succeed())
		Eventually(func() string {
			printed, reply = run(`echo "$TOOL"`)
			return printed
		}).Should(Equal("found\n"))
		Expect(reply.Notes).To(BeEmpty())
	})

	It("is reported, though its shell had told its environment by the time it was ended", func() {
		// The inner shell tells it at once. Otherwise only a race with the signals does.
		profile := home + "/.bash_profile"
		Expect(os.WriteFile(profile, []byte("sh\nwhile :; do sleep 300; done\n"), 0o600)).To(Succeed())
		DeferCleanup(os.Remove, profile)

		usual := runner.SwapLoginTimeout(300 * time.Millisecond)
		_, reply := run("true")
		runner.SwapLoginTimeout(usual)
		Expect(reply.Notes).To(ConsistOf(HaveField("Kind", protocol.NoteLoginFailed)))
	})
})
