package wslconf_test

import (
	"flag"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/impl/wslconf"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = BeforeSuite(func() {
	Expect(flag.Set("rapid.seed", "1")).To(Succeed())
	Expect(flag.Set("rapid.checks", "1000")).To(Succeed())
})

// otherLines never set wsl2.kernel, and have all that makes an INI library lose bytes.
var otherLines = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
	return rapid.SampledFrom([]string{
		"", "  ", "# 注释 kernel=x", "[wsl2]", " [WSL2] # c", "[general]", "swap = 0 #c", "swap=1GB", `x="a # b"`, "; old", "what?", "kernelModules=a\\\n b", `y=C:\z`,
	}).Draw(t, "line") + rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "end")
}), 0, 8)

var (
	values   = rapid.StringOfN(rapid.RuneFrom([]rune(` a#"\;=[é`)), 0, 8, -1)
	encoders = rapid.SampledFrom([]func(string) string{
		func(text string) string { return text },
		func(text string) string { return "\uFEFF" + text },
		func(text string) string { return "# \xff\n" + text },
		func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String("\uFEFF" + text)
			return encoded
		},
	})
)

func setKernel(g Gomega, content string, value *string) wslconf.Document {
	edited, err := machine(content).Set(map[string]*string{"wsl2.kernel": value})
	g.Expect(err).NotTo(HaveOccurred())
	return machine(string(edited.Bytes()))
}

func holds(name string, property func(*rapid.T, Gomega)) {
	It(name, func() { rapid.Check(GinkgoT(), func(t *rapid.T) { property(t, NewWithT(t)) }) })
}

var _ = Describe("editing", func() {
	holds("changes only a value's own bytes, and WSL reads it back", func(t *rapid.T, g Gomega) {
		encode, value := encoders.Draw(t, "encoding"), values.Draw(t, "value")
		above, below := strings.Join(otherLines.Draw(t, "above"), "")+"[wsl2]\n Kernel = ", " # c\r\nkernel=second\n"+strings.Join(otherLines.Draw(t, "below"), "")
		edited := setKernel(g, encode(above+`"old"`+below), &value)
		g.Expect(valueOf(edited, "wsl2.kernel")).To(Equal(value))
		g.Expect(string(edited.Bytes())).To(And(HavePrefix(encode(above)), HaveSuffix(encode(below)[len(encode("")):])))
	})

	holds("adds a key by one insertion, and removing it leaves at most its new section", func(t *rapid.T, g Gomega) {
		content, value := encoders.Draw(t, "encoding")(strings.Join(otherLines.Draw(t, "lines"), "")), values.Draw(t, "value")
		edited := setKernel(g, content, &value)
		after, same := string(edited.Bytes()), 0
		for same < len(content) && content[same] == after[same] {
			same++
		}
		g.Expect(valueOf(edited, "wsl2.kernel")).To(Equal(value))
		g.Expect(after).To(HaveSuffix(content[same:]))
		g.Expect(string(setKernel(g, after, nil).Bytes())).To(HavePrefix(content))
	})

	holds("keeps the bytes of the lines that raw text leaves alone", func(t *rapid.T, g Gomega) {
		encode := encoders.Draw(t, "encoding")
		above, below := strings.Join(otherLines.Draw(t, "above"), ""), strings.Join(otherLines.Draw(t, "below"), "")
		before := machine(encode(above + "# marker\n" + below))
		edited, err := before.Rewrite(strings.Replace(before.Text(), "# marker\n", "", 1))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(string(edited.Bytes())).To(Equal(encode(above + below)))
	})

	holds("takes any bytes, and either sets a key for WSL or refuses", func(t *rapid.T, g Gomega) {
		pieces := rapid.SampledFrom([]string{"[boot]", "[", "command", "a", "=", "\\", "\"", "#", ";", "\n", "\n", "\r", " ", "\x00", "\xff\xfe", "\uFEFF"})
		before := distro(strings.Join(rapid.SliceOfN(pieces, 0, 14).Draw(t, "content"), ""))
		_, _ = before.Set(map[string]*string{"boot.command": nil})
		_, _ = before.Rewrite("# new\n")
		g.Expect(slices.ContainsFunc(before.Mend().Problems(), func(p protocol.Problem) bool { return p.Kind == protocol.ProblemEncoding })).To(BeFalse())
		edited, err := before.Set(map[string]*string{"boot.command": new("x")})
		if err != nil {
			g.Expect(protocol.CodeOf(err)).To(Equal(protocol.InvalidValue))
			return
		}
		g.Expect(valueOf(distro(string(edited.Bytes())), "boot.command")).To(Equal("x"))
	})

	It("keeps the comment of a line that it removes", func() {
		Expect(setKernel(Default, "[wsl2]\nkernel=a # why\n", nil).Text()).To(Equal("[wsl2]\n # why\n"))
	})

	It("shows a dropped BOM in the diff", func() {
		before := distro("\uFEFF[boot]\n")
		Expect(wslconf.Diff(before, before.Mend())).To(ContainSubstring("-<BOM>[boot]\n+[boot]\n"))
	})
})
