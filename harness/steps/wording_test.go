package steps

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("a failure's wording", func() {
	It("names no Go types", func() {
		message := ContainElement(ContainSubstring("secret")).NegatedFailureMessage([]string{"a <b>: secret"})
		Expect(plainly(message)).To(Equal("Expected\n    [\"a <b>: secret\"]\nnot to contain element matching\n    text with \"secret\""))
	})

	It("cuts a long value without advice on Gomega", func() {
		message := plainly(BeNil().FailureMessage(new(strings.Repeat("a", 5000))))
		Expect(message).To(MatchRegexp(`^Expected\n    a+\.\.\.\s+to be nil$`))
	})
})
