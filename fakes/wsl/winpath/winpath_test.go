package winpath_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/fakes/wsl/winpath"
)

var _ = Describe("A table of mounts", func() {
	table := winpath.Table{Distro: "Ubuntu", Mounts: []winpath.Mount{{Windows: "C:", Linux: "/mnt/c"}, {Windows: `D:\src`, Linux: "/mnt/c/src"}}}

	DescribeTable("translates both ways",
		func(linux, windows string) {
			Expect(table.ToWindows(linux)).To(Equal(windows))
			back, _ := table.ToLinux(windows)
			Expect(back).To(Equal(linux))
		},
		Entry(nil, "/mnt/c/A b", `C:\A b`),
		Entry(nil, "/mnt/c/src/x", `D:\src\x`),
		Entry(nil, "/mnt/cd", `\\wsl.localhost\Ubuntu\mnt\cd`),
		Entry(nil, "/", `\\wsl.localhost\Ubuntu\`),
	)

	It("has no Linux path for what is not mounted", func() {
		for _, windows := range []string{`E:\x`, `C:x`, `\\wsl$\Ubuntu-24.04\x`, `\\?\UNC\wsl$\Ubuntu\x`} {
			_, ok := table.ToLinux(windows)
			Expect(ok).To(BeFalse(), windows)
		}
	})

	It("carries any name over the share and back, with no character that Windows forbids", func() {
		name := rapid.StringOfN(rapid.RuneFrom([]rune("a项 \x01\n\"*:<>?\\|")), 1, 8, -1)
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			linux := "/" + strings.Join(rapid.SliceOfN(name, 1, 4).Draw(t, "names"), "/")
			windows := table.ToWindows(linux)
			back, _ := table.ToLinux(windows)
			NewWithT(t).Expect(windows).NotTo(MatchRegexp(`[\x00-\x1f"*:<>?|]`))
			NewWithT(t).Expect(back).To(Equal(linux))
		})
	})
})
