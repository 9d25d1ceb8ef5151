package run

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/reports"
)

const listHeading = `# Scenarios that are known to fail, for gangway-conform run --known-failing. Each line is
#   ID-OR-KEY "text of the failing step or message": reason
`

// Updated gives the text of a known-failing list that fits a run. It keeps the comments, the reasons,
// and the entries of scenarios that the run did not judge.
func (l *List) Updated(suite *catalog.Catalog, report *reports.Report) string {
	records := map[string]reports.Scenario{}
	for _, record := range report.Scenarios {
		records[record.Key] = record
	}
	var text strings.Builder
	if len(l.lines) == 0 {
		text.WriteString(listHeading)
	}
	for _, line := range l.lines {
		if line.entry == nil {
			text.WriteString(line.text + "\n")
			continue
		}
		if line.entry.stale {
			continue
		}
		covered := slices.DeleteFunc(suite.Named(line.entry.name), func(s *catalog.Scenario) bool {
			return l.entryFor(s) != line.entry || records[s.Key].Outcome == reports.NotClaimed
		})
		text.WriteString(line.revised(covered, records))
	}
	for _, scenario := range suite.Scenarios {
		switch record := records[scenario.Key]; {
		case l.entryFor(scenario) != nil:
		case hasFailed(record):
			text.WriteString(entryLine(scenario.Key, pinOf(record.Failure), "not yet explained: "+scenario.Name))
		case record.Outcome == reports.CouldNotRun && !record.Excused && record.Failure != nil:
			text.WriteString(entryLine(scenario.Key, record.Failure.Message, "could not be judged: "+scenario.Name))
		}
	}
	return text.String()
}

// revised gives the line as it is if it still holds, and otherwise a line for each scenario that it holds for.
func (line listLine) revised(covered []*catalog.Scenario, records map[string]reports.Scenario) string {
	var narrower strings.Builder
	holds := len(covered) > 0
	for _, scenario := range covered {
		record, pin := records[scenario.Key], line.entry.pin
		switch {
		case hasFailed(record) && !line.entry.fits(record.Failure):
			holds, pin = false, pinOf(record.Failure)
		case record.Outcome.Judged() && !hasFailed(record):
			holds = false
			continue
		}
		narrower.WriteString(entryLine(scenario.Key, pin, line.entry.reason))
	}
	if holds {
		return line.text + "\n"
	}
	return narrower.String()
}

func hasFailed(record reports.Scenario) bool {
	return record.Outcome == reports.Failed || record.Outcome == reports.ExpectedFailure
}

// pinOf is the failing step, which unlike the message holds nothing that changes from run to run.
func pinOf(failure *reports.Failure) string {
	step, _, _ := strings.Cut(failure.FailedStep(), "\n")
	return step
}

func entryLine(key, pin, reason string) string {
	if pin == "" {
		return fmt.Sprintf("%s: %s\n", key, reason)
	}
	return fmt.Sprintf("%s %q: %s\n", key, pin, reason)
}
