package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// A settings file is refused as such, or gives settings that work and can be written out again.
// How an editor saved it makes no difference.
func FuzzSettings(f *testing.F) {
	for _, seed := range []string{
		"", "null", "[]", `{"mode": "read-only",}`, `{"Mode": 1}`, `{"heartbeatMs": 9223372036854775807, "hostSessions": false}`,
		"{\n \"maskWindowsDrive\": true,\n \"writableRoots\": [\"~/项\", \"D:\\\\a\"]\n}\n",
		`{"drives": {"d": "/host/d"}, "shareRoots": ["/share"], "mountRoot": "/"}`, `{"drives": {"ı": "/host/i"}}`,
	} {
		f.Add(seed)
	}
	profile := f.TempDir()
	f.Setenv("GANGWAY_PROFILE_DIR", profile)
	NewWithT(f).Expect(os.Mkdir(filepath.Join(profile, ".gangway"), 0o700)).To(Succeed())
	f.Fuzz(func(t *testing.T, text string) {
		g := NewWithT(t)
		load := func(content string) (config.Config, protocol.Code) {
			g.Expect(os.WriteFile(filepath.Join(profile, ".gangway", "config.json"), []byte(content), 0o600)).To(Succeed())
			settings, err := config.Load()
			return settings, protocol.CodeOf(err)
		}
		settings, refusal := load(text)
		g.Expect(string(refusal)).To(BeElementOf("", string(protocol.InvalidConfig)))
		if utf8.ValidString(text) && !strings.HasPrefix(text, "\uFEFF") {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			for _, saved := range []string{"\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), wide} {
				same, sameRefusal := load(saved)
				g.Expect(sameRefusal).To(Equal(refusal))
				g.Expect(same).To(Equal(settings))
			}
		}
		if refusal != "" {
			return
		}
		for _, folder := range settings.Drives {
			if ref, err := settings.Host().Parse(folder); err == nil && ref.Anchor == paths.Drive {
				g.Expect(string(rune(ref.Letter))).To(MatchRegexp(`^[a-z]$`))
			}
		}
		g.Expect(config.Duration(settings.HeartbeatMs)).To(BeNumerically(">", 0), "a ticker would panic")
		written, err := json.Marshal(settings, json.Deterministic(true))
		g.Expect(err).NotTo(HaveOccurred())
		var again config.Config
		g.Expect(again.Overlay(written)).To(Succeed())
		g.Expect(json.Marshal(again, json.Deterministic(true))).To(Equal(written))
	})
}
