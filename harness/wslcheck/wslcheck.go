// Package wslcheck turns a short run on somebody's own Windows into a page that they can send us.
package wslcheck

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/reports"
)

// Tags select the check's scenarios. The target leaves out those that are not safe beside the user's distros.
const Tags = "(@launcher or @smoke) and not @slow"

var version = regexp.MustCompile(`\d+(\.\d+){2,}(-\d+)?`)

// OwnNames are those of this machine and its user.
func OwnNames() []string {
	host, _ := os.Hostname() // A name that cannot be had is in no message either.
	home, _ := os.UserHomeDir()
	names := []string{host, filepath.Base(home)}
	if current, err := user.Current(); err == nil {
		names = append(names, current.Username, current.Name)
	}
	return names
}

// Page tells what differed. Its only free text is in messages, from which all is taken that the suite does not
// itself say, and these names too.
func Page(report *reports.Report, ownNames []string) string {
	c := newCensor(ownNames)
	var differences, failures, unknown []reports.Scenario
	passed, left := 0, 0
	for _, s := range report.Scenarios {
		switch {
		case s.Outcome == reports.Passed:
			passed++
		case s.Outcome.Fails() && s.Profile == catalog.Launcher:
			differences = append(differences, s)
		case s.Outcome.Fails():
			failures = append(failures, s)
		case s.NeedsAttention() && s.Failure != nil:
			unknown = append(unknown, s)
		default:
			left++
		}
	}
	var page strings.Builder
	fmt.Fprintf(&page, "# Gangway's check of real WSL\n\nSuite %s, on %s/%s, in %.0f s. WSL, its kernel and Windows: %s.\n\n",
		report.Version, runtime.GOOS, runtime.GOARCH, report.Seconds, strings.Join(version.FindAllString(report.TargetReason, -1), ", "))
	fmt.Fprintf(&page, "%d scenarios passed, and %d were not run. Each %s stands for text that is not the suite's own.\n", passed, left, hidden)
	for _, problem := range report.Errors {
		fmt.Fprintf(&page, "\n**The check did not finish.**\n\n%s\n", quoted(c.apply(problem)))
	}
	for _, section := range []struct {
		title     string
		scenarios []reports.Scenario
	}{{"Where WSL differs from the fake", differences}, {"Where Gangway failed", failures}, {"What could not be told", unknown}} {
		fmt.Fprintf(&page, "\n## %s: %d\n", section.title, len(section.scenarios))
		for _, s := range section.scenarios {
			fmt.Fprintf(&page, "\n### %s %s\n", s.Key, s.Name)
			if s.Failure != nil {
				fmt.Fprintf(&page, "\n%s\n", quoted(s.Failure.FailedStep()+"\n"+c.apply(s.Failure.Message)))
			}
		}
	}
	return page.String()
}

func quoted(text string) string {
	return reports.Indent(strings.TrimSpace(text), "    ")
}
