package steps

import (
	"regexp"
	"strconv"

	"github.com/onsi/gomega/format"
	"github.com/onsi/gomega/matchers"
)

// goDetails matches what Gomega writes for Go programmers: each value's type, and advice on cut values.
var goDetails = regexp.MustCompile(`(?m)(^ +)<(?:[^<>\n]+ \| [^<>\n]+|string|bool|u?int\d*|\w+\.\w+)>: |\nGomega truncated (?s:.*?)#adjusting-output\n`)

var _ = format.RegisterCustomFormatter(func(value any) (string, bool) {
	if matcher, ok := value.(*matchers.ContainSubstringMatcher); ok {
		return "text with " + strconv.Quote(matcher.Substr), true
	}
	return "", false
})

// plainly words a failure of Gomega's for an author who may never have seen Go.
func plainly(message string) string { return goDetails.ReplaceAllString(message, "$1") }
