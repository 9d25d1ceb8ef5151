package activity_test

import (
	"testing"
	"unicode/utf8"

	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/impl/activity"
)

// Every command has an outline, however broken it is, and that is short text.
func FuzzOutline(f *testing.F) {
	for _, seed := range []string{"", "A=b c -d --e=f 'g' >h | i", "cat <<E\n$(a", "if a; then b", "a \"b", "a; )", "a; \xff", "cat <<E;\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, command string) {
		outline := activity.Outline(command)
		NewWithT(t).Expect(utf8.ValidString(outline)).To(BeTrue())
		NewWithT(t).Expect(len(outline)).To(BeNumerically("<", 500))
	})
}
