package reports

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const documented = "documented"

// Cause is one thing to mend, and the scenarios that it accounts for.
type Cause struct {
	Title string
	// Advice is what usually mends it, in Markdown. It is empty where the requirement says all that is known.
	Advice string
	// Scenarios has the documented ones first. The very first serves as the example.
	Scenarios []Scenario
	// Rerun is the command that runs them all.
	Rerun string
}

// Causes groups the problems, in the order to work on them: first the causes of documented failures, then of
// hardened ones, then what could not be judged. Within each, the cause that accounts for most comes first.
func (r *Report) Causes() []Cause {
	var causes []Cause
	places := map[string]int{}
	for _, scenario := range r.Problems() {
		cause := r.causeOf(scenario)
		likeness := fmt.Sprint(scenario.Outcome.Fails(), particulars.ReplaceAllString(cause.Title, ""))
		if _, met := places[likeness]; !met {
			places[likeness], causes = len(causes), append(causes, cause)
		}
		alike := &causes[places[likeness]].Scenarios
		*alike = append(*alike, scenario)
	}
	for i := range causes {
		cause := &causes[i]
		slices.SortStableFunc(cause.Scenarios, func(a, b Scenario) int { return cmp.Compare(a.Level, b.Level) })
		cause.Title, cause.Rerun = r.causeOf(cause.Example()).Title, rerunOf(cause.Scenarios)
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return slices.Compare(b.weight(), a.weight()) })
	return causes
}

func (c Cause) weight() []int {
	if !c.Example().Outcome.Fails() {
		return []int{0, 0, len(c.Scenarios)}
	}
	return []int{1, c.documented(), len(c.Scenarios)}
}

func (c Cause) documented() int {
	return len(slices.DeleteFunc(slices.Clone(c.Scenarios), func(s Scenario) bool { return s.Level != documented }))
}

// Example is the scenario to look at first.
func (c Cause) Example() Scenario { return c.Scenarios[0] }

// Others are the scenarios besides the example.
func (c Cause) Others() []Scenario { return c.Scenarios[1:] }

// Count is such as "2 documented, 3 hardened".
func (c Cause) Count() string {
	if !c.Example().Outcome.Fails() {
		return fmt.Sprintf("%d not judged", len(c.Scenarios))
	}
	var parts []string
	if n := c.documented(); n > 0 {
		parts = append(parts, fmt.Sprintf("%d documented", n))
	}
	if n := len(c.Scenarios) - c.documented(); n > 0 {
		parts = append(parts, fmt.Sprintf("%d hardened", n))
	}
	return strings.Join(parts, ", ")
}

var (
	// particulars are what differs between two messages with one cause: quoted values, paths and numbers that are no ID's.
	particulars = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|'[^']*'|\\S*[/\\\\]\\S*|(?:^|[^-\\d])\\d+")
	// breakdown is the client's account of an implementation that crashed, hung or broke the protocol.
	breakdown = regexp.MustCompile(`^(?:no answer to \S+: )?the implementation ([^\n;]*)`)
	// refusal is the error of a call that should have succeeded.
	refusal = regexp.MustCompile(`^the answer to (\S+)\nexpected success\n +got (the error [^\n]*)`)
)

func (r *Report) causeOf(s Scenario) Cause {
	message := s.Reason
	if s.Failure != nil {
		message = s.Failure.Message
	}
	switch {
	case s.Outcome == UnexpectedPass && !r.Selection.Crosswise:
		return Cause{Title: "Scenarios on the known-failing list pass now", Advice: "Take them off the list, or let `--write-known-failing` do it."}
	case s.Outcome == CouldNotRun:
		return Cause{Title: "Could not run: " + oneLine(firstLine(message))}
	case s.Outcome == HarnessError:
		return Cause{
			Title:  "An error of the harness: " + oneLine(firstLine(message)),
			Advice: "This says nothing about the implementation. If the scenario is your own, mend it; if not, report the error.",
		}
	}
	if trap, caught := trapOf(s); caught {
		return Cause{Title: trap.title, Advice: trap.advice}
	}
	if found := breakdown.FindStringSubmatch(message); found != nil {
		return Cause{Title: oneLine("The implementation " + found[1])}
	}
	if found := refusal.FindStringSubmatch(message); found != nil {
		return Cause{Title: oneLine(found[1] + " fails with " + found[2])}
	}
	if requirements := r.RequirementsOf(s); len(requirements) > 0 {
		return Cause{Title: "Not met: " + requirements[0].ID + " " + requirements[0].Title}
	}
	return Cause{Title: s.Name}
}

// rerunOf relies on each rerun line ending in its scenario's key.
func rerunOf(scenarios []Scenario) string {
	command, ends := strings.CutSuffix(scenarios[0].Rerun, scenarios[0].Key)
	if !ends {
		return ""
	}
	keys := make([]string, len(scenarios))
	for i, scenario := range scenarios {
		keys[i] = scenario.Key
	}
	return command + strings.Join(keys, ",")
}

// Why is one line on why the scenario did not pass.
func (s Scenario) Why() string {
	if s.Failure == nil || s.Reason != "" && s.Outcome != Failed {
		return oneLine(s.Reason)
	}
	return oneLine(contrastLines.Replace(s.Failure.Message))
}

var contrastLines = strings.NewReplacer("\nexpected ", ": expected ", "\n     got ", ", got ", "\n  std", ", std")
