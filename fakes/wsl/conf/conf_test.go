package conf_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/conf"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

func spelled(warnings []prose.Text, language wsl.Language) string {
	lines := make([]string, len(warnings))
	for i, warning := range warnings {
		lines[i] = warning.In(language)
	}
	return strings.Join(lines, "\n")
}

var _ = Describe("wsl.conf", func() {
	DescribeTable("gives a value",
		func(setting, user string) {
			config := conf.ParseDistro([]byte("  [User] # who\n" + setting))
			Expect(config.DefaultUser).To(Equal(user))
			Expect(config.Warnings).To(BeEmpty())
		},
		Entry("trimmed", "\tDEFAULT =  a b \t\r\n", "a b"),
		Entry("up to a comment", "default=a#b", "a"),
		Entry("with a semicolon as text", "default=a ;b", "a ;b"),
		Entry("with quotes anywhere", `default=" a"b"# "`, " ab# "),
		Entry("with escapes", `default=\\\"\t'`, "\\\"\t'"),
		Entry("continued", "default=a\\\nb", "ab"),
	)

	DescribeTable("warns, and reads on only if the syntax was right",
		func(start, warning string, readsOn bool) {
			config := conf.ParseDistro([]byte(start + "\n[network]\nhostname=read"))
			Expect(spelled(config.Warnings, wsl.English)).To(Equal(warning))
			Expect(config.Hostname).To(Equal(map[bool]string{true: "read"}[readsOn]))
			Expect(config.Interop).To(BeTrue())
			for _, language := range []wsl.Language{wsl.Chinese, wsl.German} {
				Expect(spelled(config.Warnings, language)).To(And(ContainSubstring("/etc/wsl.conf:"), Not(ContainSubstring("%!"))))
			}
		},
		Entry(nil, "\ufeff", "Invalid key name in /etc/wsl.conf:1", false),
		Entry(nil, "\n; note", "Invalid key name in /etc/wsl.conf:2", false),
		Entry(nil, "[ user]", "Invalid section name in /etc/wsl.conf:1", false),
		Entry(nil, "[a-b]", "Expected ']' in /etc/wsl.conf:1", false),
		Entry(nil, "a_b=1", "Expected '=' in /etc/wsl.conf:1", false),
		Entry(nil, `a="b`, `Expected " in /etc/wsl.conf:1`, false),
		Entry(nil, `a=C:\x`, "Invalid escaped character: 'x' in /etc/wsl.conf:1", false),
		Entry(nil, "[user]\r\nname=a", "Unknown key 'user.name' in /etc/wsl.conf:3", true),
		Entry(nil, "[filesystem]\numask=0o22", "Invalid integer value '0o22' for key 'filesystem.umask' in /etc/wsl.conf:2", true),
		Entry(nil, "[interop]\nenabled=no\nEnabled=false", "Invalid boolean value 'no' for key 'interop.enabled' in /etc/wsl.conf:2\n"+
			"Duplicated config key 'interop.Enabled' in /etc/wsl.conf:3 (Conflicting key: 'interop.enabled' in /etc/wsl.conf:2)", true),
	)

	It("reads integers as C does", func() {
		Expect(conf.ParseDistro([]byte("[filesystem]\numask=077")).Umask).To(Equal(0o77))
	})

	It("gives back any value that is quoted and escaped", func() {
		escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			value := rapid.StringOf(rapid.RuneFrom([]rune("a项 \t\n#;=[\"\\"))).Draw(t, "value")
			NewWithT(t).Expect(conf.ParseDistro([]byte("[user]\ndefault=\"" + escape.Replace(value) + `"`)).DefaultUser).To(Equal(value))
		})
	})

	It("keeps a key whatever follows it", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			rest := rapid.StringOf(rapid.RuneFrom([]rune("a1 \r\n#;=[]\"\\"))).Draw(t, "rest")
			NewWithT(t).Expect(conf.ParseDistro([]byte("[automount]\nroot=/win\n" + rest)).MountRoot).To(Equal("/win/"))
		})
	})
})

var _ = Describe(".wslconfig", func() {
	const clean = "[general]\ninstanceIdleTimeout=5\n"
	inUTF16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# 注释\r\n" + clean)

	DescribeTable("reads the same",
		func(content string) {
			Expect(conf.ParseMachine("F", []byte(content))).To(Equal(conf.Machine{IdleTimeout: 5 * time.Millisecond}))
		},
		Entry("with a BOM", "\ufeff"+clean),
		Entry("with CRLF and blank lines", strings.ReplaceAll(clean, "\n", "\r\n\r\n")),
		Entry("in upper case", strings.ToUpper(clean)),
		Entry("in UTF-16", inUTF16),
	)

	It("loses only the line of a syntax error", func() {
		config := conf.ParseMachine("F", []byte("; note\n"+clean))
		Expect(config.IdleTimeout).To(Equal(5 * time.Millisecond))
		Expect(spelled(config.Warnings, wsl.English)).To(Equal("Invalid key name in F:1"))
	})

	It("takes only whole sizes in upper case", func() {
		for size, warnings := range map[string]int{"4GB": 0, "512M": 0, "0": 0, "4gb": 1, "4 GB": 1, "1.5GB": 1, "4GiB": 1} {
			Expect(conf.ParseMachine("F", []byte("[wsl2]\nmemory="+size)).Warnings).To(HaveLen(warnings), size)
		}
	})

	It("checks a choice in any letter case, and knows the rare keys", func() {
		config := conf.ParseMachine("F", []byte("[wsl2]\nnetworkingMode=MIRRORED\ndhcp=true\n[experimental]\nautoMemoryReclaim=fast"))
		Expect(spelled(config.Warnings, wsl.English)).To(Equal(
			"Invalid value 'fast' for config key 'experimental.autoMemoryReclaim' in F:5 (Valid values: Disabled, DropCache, Gradual)"))
	})

	It("counts a key that has moved as one", func() {
		config := conf.ParseMachine("F", []byte("[wsl2]\nnetworkingMode=Nat\n[experimental]\nnetworkingMode=Mirrored"))
		Expect(spelled(config.Warnings, wsl.English)).To(HavePrefix("Duplicated config key 'experimental.networkingMode' in F:4"))
	})
})
