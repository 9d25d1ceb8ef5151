package packages_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/packages"
)

var _ = Describe("the install line", func() {
	BeforeEach(func() { GinkgoT().Setenv("PATH", GinkgoT().TempDir()) })

	DescribeTable("follows the distro's family",
		func(release, command string) {
			Expect(packages.PlanFor("D", release, []string{"git", "ripgrep"}).Line).To(Equal("wsl.exe -d D -u root -- " + command + " git ripgrep"))
		},
		Entry("by ID", "VERSION_ID=3\nID=alpine\n", "apk add"),
		Entry("by a quoted ID_LIKE", "ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\n", "dnf install -y"),
		Entry("by a later word of ID_LIKE", "ID=opensuse-tumbleweed\nID_LIKE='other suse'", "zypper install -y"),
	)

	It("is not guessed for a family that is unknown", func() {
		plan := packages.PlanFor("D", "ID=nixos\n", []string{"git"})
		Expect(plan.Script).To(BeEmpty())
		Expect(plan.Line).To(Equal("install git with the package manager of D, as root"))
	})
})
