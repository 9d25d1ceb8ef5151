package realwsl_test

import (
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/rig/realwsl"
)

var _ = It("gives each scenario a distro as good as new, and imports one only where a scrub would not do", func() {
	image := filepath.Join(machine.ProfileDir(), "rootfs.tar")
	export, err := machine.Launcher(ctx, "--export Ubuntu "+image)
	Expect(err).NotTo(HaveOccurred())
	Expect(export.Run()).To(Succeed())
	for _, variable := range machine.Env() {
		name, value, _ := strings.Cut(variable, "=")
		GinkgoT().Setenv(name, value)
	}
	target, err := realwsl.Options{Rootfs: image, BesideOwnDistros: true, Brief: true}.Open(ctx, rig.Options{BinDir: programs})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(target.Close)
	inner, err := target.NewWorker(ctx)
	Expect(err).NotTo(HaveOccurred())

	// scenario gives what earlier ones have left, before it leaves a marker of its own.
	scenario := func(marker string) string {
		GinkgoHelper()
		fresh, err := inner.NewMachine(ctx)
		Expect(err).NotTo(HaveOccurred())
		defer func() { Expect(fresh.Close()).To(Succeed()) }()
		result, err := fresh.Distro("").Run(ctx, rig.Script{
			Text: `find /home /tmp /etc -name marker; [ -e /home/dev/.profile ] || echo no profile; rm /home/dev/.profile; touch "$1"`, Args: []string{marker}, Root: true,
		})
		Expect(result.Status, err).To(BeZero())
		return string(result.Stdout)
	}
	imports := func() int {
		return len(slices.DeleteFunc(machine.Launches(), func(launch rig.Launch) bool { return launch.Verb != "import" }))
	}

	Expect(scenario("/home/dev/marker")).To(BeEmpty())
	atFirst := imports()
	Expect(scenario("/tmp/marker")).To(BeEmpty())
	Expect(scenario("/etc/marker")).To(BeEmpty())
	Expect(imports()).To(Equal(atFirst))
	Expect(scenario("/tmp/marker")).To(BeEmpty())
	Expect(imports()).To(Equal(atFirst + 1))
})
