package paths_test

import (
	"path"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Any text is refused, or names one clean Linux path, which stays on its drive and comes back
// from its Windows spelling.
func FuzzPath(f *testing.F) {
	for _, seed := range []string{
		`\\wsl.localhost\Ubuntu\home\me`, `\\?\UNC\wsl$\ubuntu\..\a`, `\\?\C:\a\..\..`, `d:/a`, `/host/e/p`, `/host/share/Ubuntu/mnt/c`,
		`\home\me`, `~\a`, `~/..`, `a\b:c`, "/a\uF05C", `\\server\share`, "/mnt/C/\xff", `//?/`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g := NewWithT(t)
		named, err := linux(ubuntu, text)
		if err != nil {
			g.Expect(protocol.CodeOf(err)).To(BeElementOf(protocol.FSOutsideDistro, protocol.InvalidParams))
			return
		}
		g.Expect(named).To(And(Equal(path.Clean("/"+named)), Not(ContainSubstring("\x00"))))
		if ref, _ := host.Parse(text); ref.Anchor == paths.Drive {
			g.Expect(named + "/").To(HavePrefix("/mnt/%c/", ref.Letter))
		}
		windows, err := ubuntu.Windows(named, `\\wsl.localhost`)
		if err != nil {
			g.Expect(named).To(MatchRegexp(`[\x{F001}-\x{F07C}\x{FFFD}]`), "only an escape, or bytes that are not UTF-8, has no spelling")
			return
		}
		g.Expect(windows[2:]).NotTo(MatchRegexp(`["*:<>?|/\x00-\x1f]`))
		g.Expect(linux(ubuntu, windows)).To(Equal(named))
	})
}
