package realwsl_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"github.com/gangway-wsl/gangway/harness/rig"
)

var _ = Describe("the wsl target, on a machine that is somebody's own", func() {
	const config = "[wsl2]\nmemory=4GB\n"
	var before []rig.DistroStatus

	profile := func(name string) string { return filepath.Join(machine.ProfileDir(), name) }

	// judge runs the harness against a script, which it starts once to ask what it claims.
	judge := func(script string, flags ...string) *gexec.Session {
		command := exec.Command(filepath.Join(programs, "gangway-conform"), append([]string{
			"run", "--target", "wsl", "--rootfs", profile("rootfs.tar"), "--id", "FS-01", "--out", GinkgoT().TempDir(),
			"--impl", "sh -c '" + script + "'",
		}, flags...)...)
		command.Env = machine.Env()
		session, err := gexec.Start(command, GinkgoWriter, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(func() { session.Kill() })
		return session
	}

	BeforeEach(func() {
		export, err := machine.Launcher(ctx, "--export Ubuntu "+profile("rootfs.tar"))
		Expect(err).NotTo(HaveOccurred())
		Expect(export.Run()).To(Succeed())
		Expect(machine.SetDistros(ctx, rig.DistroSpec{Name: "Ubuntu", Stopped: true}, rig.DistroSpec{Name: "Debian", Default: true})).To(Succeed())
		Expect(os.WriteFile(profile(".wslconfig"), []byte(config), 0o600)).To(Succeed())
		before, err = machine.Distros(ctx)
		Expect(err).NotTo(HaveOccurred())
	})

	expectUnchanged := func() {
		GinkgoHelper()
		Expect(machine.Distros(ctx)).To(Equal(before))
		Expect(machine.Launches()[1:]).To(HaveEach(And(
			HaveField("Distro", Or(BeEmpty(), HavePrefix("gangway-"))),
			HaveField("Verb", Not(BeElementOf("shutdown", "set-default", "set-default-version"))))))
		Expect(os.ReadFile(profile(".wslconfig"))).To(BeEquivalentTo(config))
		Expect(filepath.Glob(profile("*"))).To(ConsistOf(profile(".wslconfig"), profile("Desktop"), profile("rootfs.tar")))
	}

	It("leaves its distros, default, .wslconfig and drive alone, whatever the bridge asks of wsl.exe", func() {
		log := filepath.Join(GinkgoT().TempDir(), "log")
		session := judge("exec 3>&1 >"+log+"; export WSL_UTF8=1; "+strings.Join([]string{
			`echo spoilt > $GANGWAY_PROFILE_DIR/.wslconfig`,
			`wsl.exe -e sh -c "echo spoilt > /mnt/c/Users/dev/.wslconfig; printenv WSL_DISTRO_NAME"`,
			`wsl.exe --export Ubuntu C:/Users/dev/.wslconfig`, `wsl.exe --import Copy C:/Users/dev/copy C:/Users/dev/.wslconfig`,
			`wsl.exe --set-default-version 1`, `wsl.exe --set-default Copy`, `wsl.exe --shutdown`, `wsl.exe --unregister Debian`, `wsl.exe -l`,
		}, "; ")+"; exit 3", "--beside-own-distros")
		Eventually(session, "1m").Should(gexec.Exit(2))
		printed, err := os.ReadFile(log)
		Expect(string(printed), err).To(And(HavePrefix("Ubuntu\n"), HaveSuffix(":\r\nCopy (Default)\r\nUbuntu\r\n")))
		expectUnchanged()
	})

	It("removes its own distros after Ctrl-C", func() {
		session := judge("wsl.exe -e sleep 300", "--beside-own-distros")
		Eventually(machine.Launches, "1m").Should(ContainElement(HaveField("Line", HaveSuffix("sleep 300"))))
		Eventually(session.Interrupt(), "1m").Should(gexec.Exit(2))
		Expect(session.Out).To(gbytes.Say("interrupted"))
		expectUnchanged()
	})

	It("trusts no other bridge there unless it is told to", func() {
		session := judge("wsl.exe -e true")
		Eventually(session, "1m").Should(gexec.Exit(2))
		Expect(session.Out).To(gbytes.Say("--beside-own-distros"))
		expectUnchanged()
	})
})
