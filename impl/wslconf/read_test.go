package wslconf_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/impl/wslconf"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const byDefault = "(default)"

func machine(content string) wslconf.Document {
	return wslconf.Read(protocol.MachineConfig, []byte(content))
}

func distro(content string) wslconf.Document {
	return wslconf.Read(protocol.DistroConfig, []byte(content))
}

func valueOf(document wslconf.Document, key string) string {
	if value := document.Setting(key).Value; value != nil {
		return *value
	}
	return byDefault
}

var _ = Describe("reading", func() {
	DescribeTable("a value of wsl.conf", func(content, want string) {
		Expect(valueOf(distro(content), "boot.command")).To(Equal(want))
	},
		Entry("trimmed, in any case", " [BOOT] # c\n\tCommand = a  b \t\n", "a  b"),
		Entry("with quotes anywhere", "[boot]\ncommand=a\" # \"b 'c' ;d\n", "a # b 'c' ;d"),
		Entry("with escapes", `[boot]`+"\n"+`command=\\\"\n\t\b`, "\\\"\n\t\b"),
		Entry("continued", "[boot]\ncommand=a \\\n b\n", "a  b"),
		Entry("not continued by backslash-CRLF", "[boot]\r\ncommand=a\\\r\nb\r\n", "a"),
		Entry("ended by a lone CR", "[boot]\rcommand=a\rsystemd=true", "a"),
		Entry("in a repeated section", "[boot]\n[user]\n[boot]\ncommand=a", "a"),
		Entry("empty", "[boot]\ncommand=\n", ""),
		Entry("not with an unknown escape", "[boot]\ncommand=C:\\x\n", byDefault),
		Entry("not with an open quote", "[boot]\ncommand=\"a\nb\"\n", byDefault),
		Entry("not after a bad name", "[boot]\nmy_key=1\ncommand=a\n", byDefault),
		Entry("not after a BOM", "\uFEFF[boot]\ncommand=a\n", byDefault),
		Entry("not outside its section", "command=a\n", byDefault),
	)

	DescribeTable("a value of .wslconfig", func(line, key, want string) {
		Expect(valueOf(machine("[wsl2]\r\n"+line+"\r\n"), "wsl2."+key)).To(Equal(want))
	},
		Entry(nil, "kernel=a\\\r\nb", "kernel", "ab"),
		Entry(nil, "processors=0x10", "processors", "16"),
		Entry(nil, "processors=-1", "processors", "-1"),
		Entry(nil, "processors=08", "processors", byDefault),
		Entry(nil, "processors=0b1", "processors", byDefault),
		Entry(nil, "processors=1_0", "processors", byDefault),
		Entry(nil, "processors=2147483648", "processors", byDefault),
		Entry(nil, "swap=0GB", "swap", "0GB"),
		Entry(nil, "swap=2G", "swap", "2G"),
		Entry(nil, "swap=00", "swap", byDefault),
		Entry(nil, "swap=GB", "swap", byDefault),
		Entry(nil, "swap=2 GB", "swap", byDefault),
		Entry(nil, "swap=2GiB", "swap", byDefault),
		Entry(nil, "swap=2BG", "swap", byDefault),
		Entry(nil, "macAddress=5E-BB-f6-9e-ee-fa", "macAddress", "5E-BB-f6-9e-ee-fa"),
		Entry(nil, "macAddress=5e:bb:f6-9e-ee-fa", "macAddress", byDefault),
		Entry(nil, "macAddress=5ebbf69eeefa", "macAddress", byDefault),
		Entry(nil, "firewall=TRUE", "firewall", "true"),
		Entry(nil, "firewall=on", "firewall", byDefault),
		Entry("after a bad header, which overwrites the section", "[gene ral]\r\nswap=0", "swap", byDefault),
		Entry("after one that has no name", "[ general]\r\nswap=0", "swap", "0"),
	)

	DescribeTable("a value under [experimental]", func(key, value, want string) {
		Expect(valueOf(machine("[experimental]\n"+key+"="+value), "experimental."+key)).To(Equal(want))
	},
		Entry(nil, "ignoredPorts", "3000, 9000", "3000, 9000"),
		Entry(nil, "ignoredPorts", "", ""),
		Entry(nil, "ignoredPorts", "3000,http", byDefault),
		Entry(nil, "ignoredPorts", "65536", byDefault),
		Entry(nil, "dnsTunnelingIpAddress", "10.255.255.254", "10.255.255.254"),
		Entry(nil, "dnsTunnelingIpAddress", "::1", byDefault),
	)

	It("points out each trap on its line", func() {
		var found []string
		for _, problem := range machine("[wsl2]\nmemory=8\nkernel=C:\\k\nswapFile=D:\\\\交换\nlocalhostForwarding=1\nnetworkingMode=mirrored\nsparseVhd=true\n").Problems() {
			found = append(found, fmt.Sprint(problem.Line, " ", problem.Kind))
		}
		Expect(found).To(Equal([]string{"2 too-small", "3 syntax", "4 not-ascii", "5 no-effect", "7 unknown"}))
	})

	It("points out line ends under which a comment swallows the file", func() {
		document := machine("# old Mac\r[wsl2]\rswap=0\r")
		Expect(valueOf(document, "wsl2.swap")).To(Equal(byDefault))
		Expect(document.Problems()).To(ConsistOf(HaveField("Kind", protocol.ProblemLoneCR)))
	})

	It("finds the automount root", func() {
		Expect(wslconf.MountRoot("")).To(Equal("/mnt"))
		Expect(wslconf.MountRoot("[automount]\r\nroot = /win/\r\n")).To(Equal("/win"))
		Expect(wslconf.MountRoot("; c\n[automount]\nroot=/win\n")).To(Equal("/mnt"))
	})

	It("finds a key by its short name, unless that is ambiguous", func() {
		name, file, err := wslconf.Locate("NETWORKINGMODE")
		Expect([]any{name, file, err}).To(Equal([]any{"wsl2.networkingMode", protocol.MachineConfig, nil}))
		_, _, err = wslconf.Locate("enabled")
		Expect(err).To(MatchError(ContainSubstring("interop.enabled")))
	})
})
