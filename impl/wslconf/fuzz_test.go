package wslconf_test

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/wsl/conf"
	"github.com/gangway-wsl/gangway/impl/wslconf"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func valueOr(document wslconf.Document, key, unset string) string {
	return *cmp.Or(document.Setting(key).Value, &unset)
}

// The fake reads wsl.conf with a parser of its own, and the two agree on any file.
func FuzzDistroConfig(f *testing.F) {
	for _, seed := range []string{
		"[user]\ndefault = me # why\n[automount]\r\nroot=\"/w in/\"\r\nenabled=0\n", "\uFEFF[user]\ndefault=a", "; old\n[user]\ndefault=a\n",
		"[USER]\ndefault=a\\\n b\ndefault=c", "[filesystem]\numask=077\n[user] x\ndefault=a\\", "[user]\rdefault=a\r",
	} {
		f.Add(seed, "a \"b\" #\\")
	}
	f.Fuzz(func(t *testing.T, content, value string) {
		g := NewWithT(t)
		ours, theirs := distro(content), conf.ParseDistro([]byte(content))
		g.Expect(valueOr(ours, wslconf.UserKey, "")).To(Equal(theirs.DefaultUser))
		g.Expect(valueOr(ours, "automount.enabled", "true")).To(Equal(strconv.FormatBool(theirs.Automount)))
		g.Expect(valueOr(ours, "filesystem.umask", "18")).To(Equal(strconv.Itoa(theirs.Umask)))
		g.Expect(wslconf.MountRoot(content)).To(Equal(path.Clean("/" + theirs.MountRoot)))
		if edited, ok := checkEdits(g, protocol.DistroConfig, content, "network.hostname", value); ok {
			after := conf.ParseDistro(edited)
			g.Expect(after.Hostname).To(Equal(value))
			after.Hostname, after.Warnings = theirs.Hostname, theirs.Warnings
			g.Expect(after).To(Equal(theirs), "another key changed")
		}
	})
}

// The same for .wslconfig, which has other encodings, and goes on after a broken line.
func FuzzMachineConfig(f *testing.F) {
	const key = "general.instanceIdleTimeout"
	for _, seed := range []string{
		"[general]\r\ninstanceIdleTimeout = -1 # never\r\n[wsl2]\r\nkernel=C:\\\\k\r\n", "\uFEFF; old\n[general]\ninstanceIdleTimeout=0x10",
		"\xff\xfe[\x00w\x00s\x00l\x002\x00]\x00\r\x00\n\x00", "[general]\n[broken\ninstanceIdleTimeout=5\nkernel=C:\\k\n",
	} {
		f.Add(seed, `C:\a b#`)
	}
	f.Fuzz(func(t *testing.T, content, value string) {
		g := NewWithT(t)
		idle := func(content []byte) string {
			return strconv.FormatInt(conf.ParseMachine(".wslconfig", content).IdleTimeout.Milliseconds(), 10)
		}
		g.Expect(valueOr(machine(content), key, "15000")).To(Equal(idle([]byte(content))))
		if edited, ok := checkEdits(g, protocol.MachineConfig, content, "wsl2.kernel", value); ok {
			g.Expect(idle(edited)).To(Equal(idle([]byte(content))), "another key changed")
		}
	})
}

// checkEdits holds the editor to its promises. It gives the file with key set, unless that was refused.
func checkEdits(g Gomega, file protocol.ConfigFile, content, key, value string) ([]byte, bool) {
	before := wslconf.Read(file, []byte(content))
	for _, problem := range before.Problems() {
		g.Expect(problem.Line).To(BeNumerically("<=", strings.Count(content, "\n")+1))
	}
	unchanged, err := before.Set(nil)
	if err != nil || !utf8.ValidString(value) { // a value comes from JSON or a Windows command line
		return nil, false
	}
	g.Expect(string(unchanged.Bytes())).To(Equal(content))

	removed, err := before.Set(map[string]*string{key: nil})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(wslconf.Read(file, removed.Bytes()).Setting(key).Value).To(BeNil())

	edited, err := before.Set(map[string]*string{key: &value})
	if err != nil {
		g.Expect(protocol.CodeOf(err)).To(Equal(protocol.InvalidValue))
		return nil, false
	}
	g.Expect(wslconf.Read(file, edited.Bytes()).Setting(key).Value).To(HaveValue(Equal(value)))
	return edited.Bytes(), true
}
