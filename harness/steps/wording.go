package steps

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/onsi/gomega/matchers"
	"github.com/onsi/gomega/types"

	"github.com/gangway-wsl/gangway/reports"
)

// Gomega words its failures for Go programmers. An author who may never have seen Go gets three lines instead:
//
//	the exit code
//	expected 67
//	     got 255

const maxShownBytes = 1200

// mismatch ends the step with what was looked at, what was expected of it and what came.
func (w *World) mismatch(what, want, got string) { w.failf("%s\n%s", what, contrast(want, got)) }

func contrast(want, got string) string { return "expected " + want + "\n     got " + got }

// Expect is Gomega's, with plain words for a failure.
func (w *World) Expect(actual any, extra ...any) types.Assertion {
	return plainAssertion{w.Gomega.Expect(actual, extra...), w}
}

type plainAssertion struct {
	types.Assertion

	world *World
}

func (a plainAssertion) To(matcher types.GomegaMatcher, what ...any) bool {
	return a.Assertion.To(plainMatcher{matcher, a.world}, what...)
}

func (a plainAssertion) NotTo(matcher types.GomegaMatcher, what ...any) bool {
	return a.Assertion.NotTo(plainMatcher{matcher, a.world}, what...)
}

type plainMatcher struct {
	types.GomegaMatcher

	world *World
}

func (m plainMatcher) FailureMessage(actual any) string {
	m.world.gomegaSaid = func() string { return m.GomegaMatcher.FailureMessage(actual) }
	return contrast(wish(m.GomegaMatcher), show(actual))
}

func (m plainMatcher) NegatedFailureMessage(actual any) string {
	m.world.gomegaSaid = func() string { return m.GomegaMatcher.NegatedFailureMessage(actual) }
	return contrast(aversion(m.GomegaMatcher), show(actual))
}

// wish completes "expected ...", for a matcher or a plain value.
func wish(wanted any) string {
	switch m := wanted.(type) {
	case *matchers.EqualMatcher:
		return show(m.Expected)
	case *matchers.BeEquivalentToMatcher:
		return show(m.Expected)
	case *matchers.BeTrueMatcher:
		return show(true)
	case *matchers.BeFalseMatcher:
		return show(false)
	case *matchers.BeEmptyMatcher, *matchers.BeNilMatcher, *matchers.BeZeroMatcher:
		return "none"
	case *matchers.BeNumericallyMatcher:
		return comparisons[m.Comparator] + show(m.CompareTo[0])
	case *matchers.BeElementOfMatcher:
		return "one of " + wishes(m.Elements, ", ")
	case *matchers.ContainSubstringMatcher:
		return "text with " + show(m.Substr)
	case *matchers.HavePrefixMatcher:
		return "text that starts with " + show(m.Prefix)
	case *matchers.HaveSuffixMatcher:
		return "text that ends with " + show(m.Suffix)
	case *matchers.MatchRegexpMatcher:
		return "text that matches `" + fmt.Sprintf(m.Regexp, m.Args...) + "`"
	case *matchers.MatchJSONMatcher:
		return fmt.Sprintf("the JSON %s", m.JSONToMatch)
	case types.GomegaMatcher:
		return compoundWish(m)
	default:
		return show(wanted)
	}
}

var comparisons = map[string]string{"~": "about ", ">": "more than ", ">=": "at least ", "<": "less than ", "<=": "at most "}

func compoundWish(matcher types.GomegaMatcher) string {
	switch m := matcher.(type) {
	case *matchers.HaveLenMatcher:
		return fmt.Sprintf("%d of them", m.Count)
	case *matchers.ContainElementMatcher:
		return wish(m.Element) + " among them"
	case *matchers.ContainElementsMatcher:
		return wishes(m.Elements, ", ") + " among them"
	case *matchers.ConsistOfMatcher:
		return wishes(m.Elements, ", ") + ", in any order"
	case *matchers.HaveEachMatcher:
		return "each to be " + wish(m.Element)
	case *matchers.HaveKeyMatcher:
		return "an entry " + wish(m.Key)
	case *matchers.HaveKeyWithValueMatcher:
		return "an entry " + wish(m.Key) + " that is " + wish(m.Value)
	case *matchers.HaveFieldMatcher:
		return "one whose " + strings.ToLower(m.Field) + " is " + wish(m.Expected)
	case *matchers.HaveValueMatcher:
		return wish(m.Matcher)
	case *matchers.AndMatcher:
		return wishes(m.Matchers, ", and ")
	case *matchers.OrMatcher:
		return wishes(m.Matchers, ", or ")
	case *matchers.NotMatcher:
		return aversion(m.Matcher)
	default:
		return "what the step says"
	}
}

// aversion completes "expected ..." for a matcher that must not match.
func aversion(matcher types.GomegaMatcher) string {
	switch m := matcher.(type) {
	case *matchers.BeEmptyMatcher, *matchers.BeNilMatcher, *matchers.BeZeroMatcher:
		return "some"
	case *matchers.ContainSubstringMatcher:
		return "text without " + show(m.Substr)
	case *matchers.ContainElementMatcher:
		return wish(m.Element) + " not to be among them"
	default:
		return "anything but " + wish(matcher)
	}
}

func wishes[T any](all []T, separator string) string {
	parts := make([]string, len(all))
	for i, wanted := range all {
		parts[i] = wish(wanted)
	}
	return strings.Join(parts, separator)
}

// show writes a value on one line. Of a long one it keeps both ends.
func show(value any) string {
	var text string
	switch plain := reflect.Indirect(reflect.ValueOf(value)); plain.Kind() {
	case reflect.Invalid:
		text = "none"
	case reflect.Bool:
		text = yesOrNo(plain.Bool())
	case reflect.String:
		text = strconv.Quote(plain.String())
	default:
		encoded, err := json.Marshal(value, json.Deterministic(true), jsontext.SpaceAfterComma(true), jsontext.SpaceAfterColon(true),
			jsontext.AllowInvalidUTF8(true))
		if text = string(encoded); err != nil {
			text = fmt.Sprint(value)
		} else if text == "[]" || text == "{}" {
			text = "none"
		}
	}
	return reports.Shorten(text, maxShownBytes)
}
