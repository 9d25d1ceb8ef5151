package reports_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/reports"
)

func failure(id, level, step, message string, launches ...string) reports.Scenario {
	return reports.Scenario{
		Listing: reports.Listing{Level: level, Profile: "commands", Requirements: []string{id}}, Outcome: reports.Failed,
		Failure: &reports.Failure{Message: message, Launches: launches, Steps: []reports.Step{{Text: step, Status: reports.StepFailed}}},
	}
}

func reportWith(scenarios ...reports.Scenario) *reports.Report {
	r := &reports.Report{}
	for i, s := range scenarios {
		s.Key, s.Line = fmt.Sprint(s.Requirements[0], "/", i), i
		s.Rerun = "again --id " + s.Key
		r.Scenarios, r.Requirements = append(r.Scenarios, s), append(r.Requirements, reports.Requirement{ID: s.Requirements[0], Title: "Title"})
	}
	r.Conclude()
	return r
}

func causesOf(scenarios ...reports.Scenario) (lines []string) {
	for _, cause := range reportWith(scenarios...).Causes() {
		lines = append(lines, cause.Title+" | "+cause.Count()+" | "+strings.TrimPrefix(cause.Rerun, "again --id "))
	}
	return lines
}

var _ = Describe("the causes of a run's failures", func() {
	It("puts documented ones first, then the commonest, then what was not judged", func() {
		lack := failure("FS-01", "documented", "Given a", "this rig lacks strace")
		lack.Outcome = reports.CouldNotRun
		Expect(causesOf(
			lack, lack, lack,
			failure("FS-02", "hardened", "Then a", "x"),
			failure("FS-03", "hardened", "Then a", "x"), failure("FS-03", "hardened", "Then b", "y"),
			failure("FS-05", "hardened", "Then a", "x"), failure("FS-05", "documented", "Then b", "y"),
		)).To(Equal([]string{
			"Not met: FS-05 Title | 1 documented, 1 hardened | FS-05/7,FS-05/6",
			"Not met: FS-03 Title | 2 hardened | FS-03/4,FS-03/5",
			"Not met: FS-02 Title | 1 hardened | FS-02/3",
			"Could not run: this rig lacks strace | 3 not judged | FS-01/0,FS-01/1,FS-01/2",
		}))
	})

	It("says one error or crash once, whichever requirements it stops", func() {
		refused := func(id, file string) reports.Scenario {
			return failure(id, "documented", "Then a", "the answer to fs.write\nexpected success\n     got the error INTERNAL: no mktemp for "+file)
		}
		Expect(causesOf(
			refused("FS-03", "/a/b"), refused("FS-05", `"c"`),
			failure("FS-07", "hardened", "When a", "no answer to fs.edit: the implementation exited (exit status 2); its stderr ends: one"),
			failure("FS-08", "hardened", "When a", "no answer to fs.stat: the implementation exited (exit status 2); its stderr ends: two"),
		)).To(Equal([]string{
			"fs.write fails with the error INTERNAL: no mktemp for /a/b | 2 documented | FS-03/0,FS-05/1",
			"The implementation exited (exit status 2) | 2 hardened | FS-07/2,FS-08/3",
		}))
	})

	DescribeTable("names a trap of WSL only where the failure shows its signs", func(title, step, message, sign, otherLaunch string) {
		Expect(causesOf(failure("RUN-01", "hardened", step, message, sign))).To(ConsistOf(ContainSubstring(title)))
		Expect(causesOf(failure("RUN-01", "hardened", step, message, otherLaunch))).To(ConsistOf(HavePrefix("Not met")))
	},
		Entry(nil, "67 and 87", "Then the exit code is 67", "got exit 255", "wsl.exe -e sh (exit -1)", "wsl.exe -e sh (exit 0)"),
		Entry(nil, "expanded twice", "When I run `a=1; echo $a`", "got nothing",
			`wsl.exe -d Ubuntu --cd "/a b" -- bash -lc "a=1; echo $a" (exit 0)`, `wsl.exe -d Ubuntu -e bash -lc "a=1; echo $a" (exit 0)`),
	)

	It("does not take a user's own ID for one that it is a part of", func() {
		Expect(causesOf(failure("UN-02", "documented", "Then the call fails", "got success"))).To(ConsistOf(HavePrefix("Not met")))
	})

	It("gives the expected, the got and the usual fix in every form", func() {
		r := reportWith(failure("RUN-02", "documented", "Then the call fails", "the answer to shell.run\nexpected an error\n     got success"))
		var console strings.Builder
		Expect(r.WriteText(&console)).To(Succeed())
		Expect([]string{console.String(), saved(r, "index.html"), saved(r, "summary.md"), saved(r, "junit.xml")}).
			To(HaveEach(MatchRegexp(`(?s)expected an error.*got success`)))
		Expect([]string{console.String(), saved(r, "index.html"), saved(r, "summary.md"), saved(r, "junit.xml")}).
			To(HaveEach(MatchRegexp(`(?s)The usual fix.*Change the folder in the script`)))
	})

	It("marks where it cuts a long reason, and keeps what came", func() {
		long := failure("FS-03", "hardened", "Then a", "the text\nexpected "+strings.Repeat("é", 900)+"\n     got nothing")
		Expect(long.Why()).To(MatchRegexp(`^the text: expected é+ … é+, got nothing$`))
	})
})
