package paths_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var (
	host   = paths.Host{ShareRoots: []string{"/host/share"}, Drives: map[string]string{"E": "/host/e"}}
	ubuntu = paths.Distro{Name: "Ubuntu", Home: "/home/me", MountRoot: "/mnt"}
)

func linux(distro paths.Distro, text string) (string, error) {
	ref, err := host.Parse(text)
	if err != nil {
		return "", err
	}
	return distro.Linux(ref, "/work")
}

var _ = Describe("paths", func() {
	DescribeTable("to Linux",
		func(text, want string) { Expect(linux(ubuntu, text)).To(Equal(want)) },
		EntryDescription("%s is %s"),
		Entry(nil, `\\wsl.localhost\Ubuntu\home\Me`, "/home/Me"),
		Entry(nil, `\\WSL$\ubuntu`, "/"),
		Entry(nil, `\\?\UNC\wsl$\Ubuntu\a\`, "/a"),
		Entry(nil, `//wsl.localhost/Ubuntu/a/../../../b`, "/b"),
		Entry(nil, `/host/share/Ubuntu/a`, "/a"),
		Entry(nil, `/host/shared`, "/host/shared"),
		Entry(nil, `\\?\C:\Users`, "/mnt/c/Users"),
		Entry(nil, `d:/a/../..`, "/mnt/d"),
		Entry(nil, `/host/e/p`, "/mnt/e/p"),
		Entry(nil, `\home\me`, "/home/me"),
		Entry(nil, `~/a`, "/home/me/a"),
		Entry(nil, `~bob`, "/work/~bob"),
		Entry(nil, `c:notes`, "/work/c:notes"),
		Entry(nil, `../a\b`, `/a\b`),
	)

	DescribeTable("refused",
		func(text string, code protocol.Code) {
			_, err := linux(ubuntu, text)
			Expect(protocol.CodeOf(err)).To(Equal(code))
		},
		Entry("another distro", `\\wsl.localhost\Debian\a`, protocol.FSOutsideDistro),
		Entry("a distro whose name starts alike", `\\wsl$\Ubuntu-24.04\a`, protocol.FSOutsideDistro),
		Entry("a network share", `\\server\share\a`, protocol.FSOutsideDistro),
		Entry("a device", `\\.\PhysicalDrive0`, protocol.FSOutsideDistro),
		Entry("a NUL", "a\x00b", protocol.InvalidParams),
	)

	It("spells a workspace on a drive one way", func() {
		Expect(paths.Respell("/mnt/c/proj/A.txt", "/mnt/c/Proj")).To(Equal("/mnt/c/Proj/A.txt"))
		Expect(paths.Respell("/mnt/c/project", "/mnt/c/Proj")).To(Equal("/mnt/c/project"))
	})

	It("brings any Linux path back from Windows unchanged, or refuses it", func() {
		name := rapid.OneOf(rapid.SampledFrom([]string{"mnt", "c", "C", `a\b`, "a:b", "\uF05C", " ", "a\n"}), rapid.StringMatching(`[^/\x00.][^/\x00]{0,8}`))
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			distro := paths.Distro{Name: "Ubuntu", MountRoot: rapid.SampledFrom([]string{"/mnt", "/", "/mnt/c"}).Draw(t, "root")}
			path := "/" + strings.Join(rapid.SliceOfN(name, 0, 4).Draw(t, "names"), "/")
			windows, err := distro.Windows(path, `\\wsl.localhost`)
			g := NewWithT(t)
			if err != nil {
				g.Expect(path).To(MatchRegexp(`[\x{F001}-\x{F07C}]`))
				return
			}
			g.Expect(windows[2:]).NotTo(MatchRegexp(`["*:<>?|/\x00-\x1f]`))
			g.Expect(linux(distro, windows)).To(Equal(path))
		})
	})
})
