package launcher_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/impl/launcher"
)

func wide(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	return encoded
}

var _ = Describe("Decode", func() {
	It("reads the launcher's lines in either encoding", func() {
		line := rapid.StringMatching(`[ -~äöü\x{4E00}-\x{9FA5}]{0,30}`)
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			lines := rapid.SliceOfN(line, 1, 5).Draw(t, "lines")
			printed, want := strings.Join(lines, "\r\n")+"\r\n", strings.Join(lines, "\n")+"\n"
			g := NewWithT(t)
			g.Expect(launcher.Decode(printed)).To(Equal(want))
			g.Expect(launcher.Decode(wide(printed))).To(Equal(want))
		})
	})

	It("reads Linux's warnings between Windows'", func() {
		printed := wide("wsl: 检测到代理\r\n") + "wsl: Failed to translate 'Z:\\项'\n" + wide("wsl: 再见\r\n") + "sh: oops\n"
		Expect(launcher.Decode(printed)).To(Equal("wsl: 检测到代理\nwsl: Failed to translate 'Z:\\项'\nwsl: 再见\nsh: oops\n"))
	})
})
