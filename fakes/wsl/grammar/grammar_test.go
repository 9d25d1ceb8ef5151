package grammar_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/fakes/wsl/cmdline"
	"github.com/gangway-wsl/gangway/fakes/wsl/grammar"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

const guid = "{01234567-89ab-cdef-0123-456789ABCDEF}"

var awkwardText = rapid.StringOf(rapid.RuneFrom([]rune("ae-~$项 \t\"\\")))

var _ = Describe("Parse", func() {
	DescribeTable("reads",
		func(line string, want grammar.Command) { Expect(grammar.Parse(line)).To(Equal(want)) },
		Entry(nil, "", grammar.Command{Verb: grammar.Run, Login: true}),
		Entry(nil, "--shell-type standard", grammar.Command{Verb: grammar.Run}),
		Entry(nil, guid+" ~ ls", grammar.Command{Verb: grammar.Run, DistroID: guid, Dir: "~", ShellCommand: "ls"}),
		Entry(nil, "--distribution-id "+guid+" ~", grammar.Command{Verb: grammar.Run, DistroID: guid, ShellCommand: "~"}),
		Entry(nil, "\t-d\t-x  -u \"a\" --  a  b ", grammar.Command{Verb: grammar.Run, Distro: "-x", User: `"a"`, ShellCommand: "a  b "}),
		Entry(nil, `--cd "/a b"-e x`, grammar.Command{Verb: grammar.Run, Dir: "/a b", Argv: []string{"x"}}),
		Entry(nil, `--cd /a"b c`, grammar.Command{Verb: grammar.Run, Dir: `/a"b`, ShellCommand: "c"}),
		Entry(nil, `-t "a b"`, grammar.Command{Verb: grammar.Terminate, Distro: `"a`}),
		Entry(nil, "--shell-type login -e x", grammar.Command{Verb: grammar.Run, Argv: []string{"x"}}),
		Entry(nil, guid[:37], grammar.Command{Verb: grammar.Run, ShellCommand: guid[:37]}),
		Entry(nil, "--set-version U 2.0", grammar.Command{Verb: grammar.SetVersion, Distro: "U", Version: 2}),
		Entry(nil, "--export U -- -f", grammar.Command{Verb: grammar.Export, Distro: "U", File: "-f", Format: "tar"}),
		Entry(nil, "-v", grammar.Command{Verb: grammar.Version}),
		Entry(nil, `-l "-v" --all`, grammar.Command{Verb: grammar.List, Listing: prose.Listing{Verbose: true, All: true}}),
		Entry(nil, "--shutdown --force", grammar.Command{Verb: grammar.Shutdown}),
		Entry(nil, `--export "U" - --format tar.gz`, grammar.Command{Verb: grammar.Export, Distro: "U", File: "-", Format: "tar.gz"}),
		Entry(nil, `--import U "C:\a b" f --version 1`, grammar.Command{Verb: grammar.Import, Distro: "U", InstallDir: `C:\a b`, File: "f", Version: 1}),
	)

	DescribeTable("refuses",
		func(line, message string) {
			Expect(grammar.Parse(line)).Error().To(MatchError(ContainSubstring(message)))
		},
		Entry(nil, "-d", "--distribution is missing"),
		Entry(nil, guid+" -d U", "already been set"),
		Entry(nil, "--distribution-id nope", "E_INVALIDARG"),
		Entry(nil, "--shell-type fish", "E_INVALIDARG"),
		Entry(nil, "--cd", "E_INVALIDARG"),
		Entry(nil, `--cd "/open`, "E_INVALIDARG"),
		Entry(nil, "--run", "Invalid command line argument: --run"),
		Entry(nil, "-l -x", "Invalid command line argument: -x"),
		Entry(nil, "-l -x", "E_INVALIDARG"),
		Entry(nil, "-l -qx", "Invalid command line argument: -qx"),
		Entry(nil, "--export U", "Usage: wsl.exe"),
		Entry(nil, "--manage U", "Usage: wsl.exe"),
		Entry(nil, "-u dev --manage U", "Usage: wsl.exe"),
		Entry(nil, "--import U d", "E_INVALIDARG"),
		Entry(nil, "--import U d f.VHDX", "looks like a VHD file"),
		Entry(nil, "--export U f --format", "--format requires a value"),
		Entry(nil, "--export U f --format zip", "E_INVALIDARG"),
		Entry(nil, "--set-version U", "ERROR_VERSION_PARSE_ERROR"),
		Entry(nil, "--install", "does not support --install"),
	)

	It("passes on any arguments after -e", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			argv := append([]string{"/bin/a b"}, rapid.SliceOf(awkwardText).Draw(t, "args")...)
			NewWithT(t).Expect(grammar.Parse("-d U -e " + cmdline.Join(argv))).To(Equal(grammar.Command{Verb: grammar.Run, Distro: "U", Argv: argv}))
		})
	})

	It("passes on any text after -- unchanged", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			text := "x" + awkwardText.Draw(t, "text")
			NewWithT(t).Expect(grammar.Parse("-- " + text)).To(Equal(grammar.Command{Verb: grammar.Run, ShellCommand: text}))
		})
	})

	It("meets any line with a command or a launcher error", func() {
		word := rapid.OneOf(awkwardText, rapid.SampledFrom(strings.Fields("-d -u -e --cd -- -l -qv -t --export --import --version --format 1 /")))
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			_, err := grammar.Parse(strings.Join(rapid.SliceOf(word).Draw(t, "words"), " "))
			NewWithT(t).Expect(err).To(Or(Succeed(), BeAssignableToTypeOf(&prose.LauncherError{})))
		})
	})
})
