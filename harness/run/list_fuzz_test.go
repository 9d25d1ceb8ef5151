package run

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// A known-failing list is refused at a line, or has entries that an update can write out and read back.
func FuzzList(f *testing.F) {
	for _, seed := range []string{
		"# why\n\nFS-04: a reason\n", `@fs-04/3fa9c1 "it \"failed\"" # 原因`, "SBX  no colon", "FS-04", `FS-04 "\q": x`, `FS-04 "": "quoted"`,
	} {
		f.Add(seed, "Then it prints \"a\\n\"\xff")
	}
	f.Fuzz(func(t *testing.T, text, step string) {
		g := NewWithT(t)
		list, err := ParseList("list.txt", text)
		if err != nil {
			g.Expect(err).To(MatchError(MatchRegexp(`^list\.txt:[1-9]\d*: `)))
			return
		}
		var kept []string
		for _, line := range list.lines {
			kept = append(kept, line.text)
		}
		g.Expect(strings.Join(kept, "\n")).To(Equal(strings.TrimSuffix(text, "\n")), "an update would lose a line")
		for _, e := range list.entries() {
			g.Expect(strings.TrimSpace(e.reason)).NotTo(BeEmpty())
			for _, pin := range []string{e.pin, step} {
				again, err := ParseList("list.txt", entryLine(e.name, pin, e.reason))
				g.Expect(err).NotTo(HaveOccurred())
				g.Expect(again.entries()).To(Equal([]*entry{{name: e.name, pin: pin, reason: e.reason, place: "list.txt:1"}}))
			}
		}
	})
}
