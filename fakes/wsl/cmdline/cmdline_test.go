package cmdline_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/fakes/wsl/cmdline"
)

var _ = Describe("A Windows command line", func() {
	DescribeTable("is split as CommandLineToArgvW does",
		func(line string, args ...string) { Expect(cmdline.Split(line)).To(Equal(args)) },
		Entry(nil, `"a b c" d	e`, "a b c", "d", "e"),
		Entry(nil, `"ab\"c" "\\" d`, `ab"c`, `\`, "d"),
		Entry(nil, `a\\\b d"e f"g h`, `a\\\b`, "de fg", "h"),
		Entry(nil, `a\\\"b c d`, `a\"b`, "c", "d"),
		Entry(nil, `a\\\\"b c" d e`, `a\\b c`, "d", "e"),
		Entry(nil, `"a""b c`, `a"b`, "c"),
		Entry(nil, ` "" "open `, "", "open "),
	)

	It("starts with a program's name, which knows no escapes", func() {
		Expect(cmdline.SplitProgram(`"C:\a b\" \"c`)).To(Equal([]string{`C:\a b\`, `"c`}))
		Expect(cmdline.SplitProgram(`a\"b c`)).To(Equal([]string{`a\"b`, "c"}))
	})

	It("quotes only what needs it", func() {
		Expect(cmdline.Join([]string{"-d", "Ubuntu", `a\b`, `a b\`, `"`, ""})).To(Equal(`-d Ubuntu a\b "a b\\" \" ""`))
	})

	It("gives back any arguments that were joined", func() {
		argument := rapid.StringOf(rapid.RuneFrom([]rune("a项 \t\n\"\\'")))
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			args := rapid.SliceOfN(argument, 1, 6).Draw(t, "args")
			NewWithT(t).Expect(cmdline.Split(cmdline.Join(args))).To(Equal(args))
		})
	})
})
