package distro_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
	"github.com/gangway-wsl/gangway/impl/distro"
	"github.com/gangway-wsl/gangway/impl/launcher"
)

// Whatever wsl.exe prints is read as text, and the distros found in it are found again in the table
// that the fake prints of them, in either encoding.
func FuzzListing(f *testing.F) {
	const table = header + "* Ubuntu-24.04    Running    2\n  docker-desktop  Stopped    1\n"
	f.Add([]byte(table))
	f.Add(prose.Encode(false, "wsl: 检测到代理", table))
	f.Add(append([]byte("wsl: Failed to translate 'Z:\\'\n"), prose.Encode(false, table)...))
	f.Add(append([]byte("wsl: Failed to translate 'Z:\\caf\xe9'\n"), prose.Encode(false, table)...))
	f.Add([]byte("  Debian    Wird ausgeführt    2\r\n"))
	f.Fuzz(func(t *testing.T, printed []byte) {
		g := NewWithT(t)
		text := launcher.Decode(string(printed))
		g.Expect(utf8.ValidString(text)).To(BeTrue(), "%q", text)
		distros, err := distro.ParseTable(text)
		if err != nil {
			g.Expect(err).To(BeAssignableToTypeOf(&launcher.ExitError{}))
			return
		}
		g.Expect(len(distros)).To(BeNumerically("<=", strings.Count(text, "\n")+1))
		var rows []wsl.DistroStatus
		for i, each := range distros {
			g.Expect(launcher.IsDistroName(each.Name)).To(BeTrue(), each.Name)
			rows = append(rows, wsl.DistroStatus{Name: each.Name, State: wsl.Running, Version: each.Version, Default: each.Default})
			distros[i].State = "running"
		}
		lines, err := prose.Listing{Verbose: true}.Lines(rows, wsl.English)
		g.Expect(err).NotTo(HaveOccurred())
		for _, narrow := range []bool{true, false} {
			g.Expect(distro.ParseTable(launcher.Decode(string(prose.Encode(narrow, lines...))))).To(Equal(distros))
		}
	})
}
