package config_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func load(text string) (config.Config, error) {
	profile := GinkgoT().TempDir()
	GinkgoT().Setenv("GANGWAY_PROFILE_DIR", profile)
	Expect(os.Mkdir(filepath.Join(profile, ".gangway"), 0o700)).To(Succeed())
	Expect(os.WriteFile(filepath.Join(profile, ".gangway", "config.json"), []byte(text), 0o600)).To(Succeed())
	return config.Load()
}

var _ = Describe("config.json", func() {
	const saved = "\r\n{\r\n  \"writableRoots\": [\"~/项目\"], \"distroCacheMs\": 0\r\n}\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)

	DescribeTable("replaces only the keys that it has",
		func(text string) {
			Expect(load(text)).To(And(HaveField("WritableRoots", []string{"~/项目"}),
				HaveField("DistroCacheMs", BeZero()), HaveField("Mode", protocol.WorkspaceWrite)))
		},
		Entry("with CRLF", saved), Entry("with a BOM", "\uFEFF"+saved), Entry("in UTF-16", wide),
	)

	It("keeps the default of a setting that is null", func() {
		Expect(load(`{"hostSessions": null, "maxEntries": null}`)).To(And(HaveField("HostSessions", true), HaveField("MaxEntries", 2000)))
	})

	It("may be blank", func() { Expect(load("\r\n")).To(HaveField("HeartbeatMs", int64(5000))) })

	DescribeTable("is refused, with the cause",
		func(text, cause string) {
			_, err := load(text)
			Expect(protocol.CodeOf(err)).To(Equal(protocol.InvalidConfig))
			Expect(err).To(MatchError(And(ContainSubstring("config.json"), ContainSubstring(cause))))
		},
		Entry("an unknown key", `{"maskWindowsDrives": true}`, `"maskWindowsDrives" is no setting`),
		Entry("a key in another case", `{"Mode": "read-only"}`, `"Mode" is no setting`),
		Entry("the wrong type", `{"heartbeatMs": "5s"}`, `"heartbeatMs"`),
		Entry("a time that cannot work", `{"heartbeatMs": 0}`, `"heartbeatMs" must be at least 1`),
		Entry("a relative root", `{"writableRoots": ["out"]}`, `"writableRoots"`),
		Entry("a relative mount root", `{"mountRoot": "mnt"}`, `"mountRoot" must be an absolute`),
		Entry("no share root", `{"shareRoots": []}`, `"shareRoots" must list`),
		Entry("an unknown choice", `{"newFileMode": "0644"}`, `"newFileMode" is "0644"`),
		Entry("a size that cannot work", `{"maxReadBytes": 0}`, `"maxReadBytes" must be from 1`),
		Entry("another profile folder", `{"profileDir": "/elsewhere"}`, "GANGWAY_PROFILE_DIR"),
		Entry("a lone backslash", "{\n\"launcher\": \"C:\\wsl.exe\"}", "line 2"),
		Entry("a code page, as PowerShell 5 writes it", "{\n\"writableRoots\": [\"~/caf\xe9\"]}", "line 2 is not UTF-8"),
		Entry("null in the place of the object", "null", "one JSON object"),
		Entry("a key given twice", `{"mode": "read-only", "mode": "danger-full-access"}`, "duplicate"),
	)
})
