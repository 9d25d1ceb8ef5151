package run_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/steps"
	"github.com/gangway-wsl/gangway/reports"
)

const launcher = "@WSL-01 @launcher @documented\nScenario: S%d\nThen it passes\n"

var _ = Describe("a run", func() {
	var r *trial
	BeforeEach(func() { r = newTrial() })

	It("passes, and says what it judged", func(ctx SpecContext) {
		report := r.run(ctx, scenario("Then it passes"))
		Expect(outcomes(report)).To(HaveExactElements(passed))
		Expect(report.Verdict).To(Equal(reports.Conforms))
		Expect(report.Complete).To(BeTrue())
		Expect(report.Subject()).To(Equal("tiny 1"))
		Expect(r.closed.Load()).To(BeTrue())
	})

	It("explains a failure, and goes on to the scenarios after it", func(ctx SpecContext) {
		report := r.run(ctx, scenario("Then it fails\nAnd it passes"), scenario("Then it passes"))
		Expect(outcomes(report)).To(HaveExactElements(failed, passed))
		Expect(report.Verdict.ExitStatus()).To(Equal(1))
		Expect(report.Explain(report.Scenarios[0])).To(MatchRegexp(
			`(?s)FS-01 Reading\s+It reads.*ok +Given a bridge\s+FAIL Then it fails\s+And it passes.*expected 1, got 2` +
				`.*"initialize".*wsl.exe -l -v.*again FS-01/\w{6} on stub`))
	})

	It("runs each row of an outline once, and alone", func(ctx SpecContext) {
		report := r.run(ctx, scenario("Then it is counted\nAnd it <acts>\nExamples:\n|acts|\n|passes|\n# note\n|fails|\nExamples:\n|acts|\n|lacks|"))
		Expect(outcomes(report)).To(HaveExactElements(passed, failed, couldNotRun))
		Expect(r.calls.Load()).To(BeEquivalentTo(3))
	})

	DescribeTable("gives no verdict where Godog could pass",
		func(ctx SpecContext, steps, cause string) {
			report := r.run(ctx, scenario(steps), scenario("Then it passes"))
			Expect(outcomes(report)).To(HaveExactElements(harnessError, passed))
			Expect(report.Explain(report.Scenarios[0])).To(ContainSubstring(cause))
			Expect(report.Verdict.ExitStatus()).To(Equal(2))
		},
		Entry("a skip", "Then it skips", "may not skip"),
		Entry("a skip before the last step", "Then it skips\nAnd it passes", "may not skip"),
		Entry("a pending step", "Then it is pending", "pending"),
		Entry("an undefined step", "Then it flies", "`it flies` is undefined"),
		Entry("an ambiguous step", "Then it is twofold", "ambiguous"),
		Entry("a pattern with no anchors", "Then it is not loose at all", "only in part"),
		Entry("a dropped value", "Then it drops a value", "has 1 values"),
		Entry("a dropped table", "Then it passes\n| a |", "has a table, but takes no"),
		Entry("a dropped text block", "Then it passes\n```\na\n```", "has a text block"),
		Entry("a value that Godog cannot convert", "Then it counts 99999999999999999999", "Godog ran 1 of 2 steps"),
		Entry("no Then", "When it passes", "no Then"),
		Entry("a panic", "Then it panics", "oops"),
		Entry("a broken rig", "Then the rig breaks", "no disk"),
	)

	It("takes no pass from a scenario that never started the implementation", func(ctx SpecContext) {
		report := r.run(ctx, "@FS-01 @files @hardened\nScenario: S%d\nThen it passes\n")
		Expect(outcomes(report)).To(HaveExactElements(harnessError))
	})

	It("records a failure to tidy up, which hides no failed step", func(ctx SpecContext) {
		r.Implementation.Default, r.closeErr = true, errors.New("mount is busy")
		report := r.run(ctx, launcher, "@WSL-01 @launcher @documented\nScenario: S%d\nThen it fails\n")
		Expect(outcomes(report)).To(HaveExactElements(harnessError, failed))
		Expect(report.Scenarios).To(HaveEach(HaveField("Failure.Message", ContainSubstring("mount is busy"))))
	})

	It("says what a machine lacks", func(ctx SpecContext) {
		r.Implementation.Default, r.machineErr = true, &rig.LackError{What: "namespaces"}
		Expect(outcomes(r.run(ctx, launcher))).To(HaveExactElements(couldNotRun))
	})

	It("gives no verdict on a selection of nothing", func(ctx SpecContext) {
		r.Filter.Tags = "@smoke"
		report := r.run(ctx, scenario("Then it passes"))
		Expect(report.Errors).To(ConsistOf(ContainSubstring("no scenario is selected")))
		Expect(report.Verdict).To(Equal(reports.NoVerdict))
	})

	It("marks a filtered run", func(ctx SpecContext) {
		r.Filter.IDs = []string{"FS-01"}
		report := r.run(ctx, scenario("Then it passes"))
		Expect(report.Complete).To(BeFalse())
		Expect(report.Headline()).To(Equal("Conforms in the part that was run"))
	})

	It("fails a scenario at its deadline, and abandons a step that ignores it", func(ctx SpecContext) {
		r.Timeout = time.Second
		report := r.run(ctx, scenario("Then it waits"), scenario("Then it is stuck"))
		Expect(outcomes(report)).To(HaveExactElements(failed, harnessError))
		Expect(report.Scenarios).To(HaveEach(HaveField("Failure.Message", ContainSubstring("deadline of 1s"))))
	})

	It("gives a slow scenario five times the deadline", func(ctx SpecContext) {
		r.Timeout = 200 * time.Millisecond
		report := r.run(ctx, tagged("@FS-01 @files @slow", "Then it waits"))
		Expect(report.Scenarios).To(HaveExactElements(HaveField("Failure.Message", ContainSubstring("deadline of 1s"))))
	})

	It("runs scenarios side by side, and exclusive ones alone afterwards", func(ctx SpecContext) {
		r.meeting.Add(2)
		together := scenario("Then it meets another\nAnd it is counted")
		report := r.run(ctx, tagged("@FS-01 @files @exclusive", "Then it is alone and last"), together, together)
		Expect(outcomes(report)).To(HaveExactElements(passed, passed, passed))
	})

	It("starts a spare scenario only once another has gone quiet", func(ctx SpecContext) {
		driver := &pausing{}
		r.Jobs, r.SpareJobs, r.Implementation.Driver = 1, 1, driver
		r.meeting.Add(2)
		report := r.run(ctx, scenario("Then it meets another"), scenario("Then it meets another"))
		Expect(outcomes(report)).To(HaveExactElements(passed, passed))
		Expect(driver.crowded.Load()).To(BeFalse(), "two were at work at once")
	})

	It("starts long scenarios first, and reports them in their places", func(ctx SpecContext) {
		r.Jobs = 1
		r.Steps[slices.IndexFunc(r.Steps, func(d steps.Definition) bool { return d.Phrase == "it is counted" })].Waits = true
		report := r.run(ctx, scenario("Then it is alone and last"), scenario("Then it is counted"),
			tagged("@FS-01 @files @slow", "Then it fails the second time"))
		Expect(outcomes(report)).To(HaveExactElements(passed, passed, failed))
	})

	It("tidies up after an interrupt, and reports the scenarios that it did not reach", func(ctx SpecContext) {
		r.Jobs = 1
		report := r.run(ctx, scenario("Then it passes"), scenario("Then it is interrupted"), scenario("Then it passes"))
		Expect(outcomes(report)).To(HaveExactElements(passed, couldNotRun, couldNotRun))
		Expect(report.Errors).To(ConsistOf("the run was interrupted"))
		Expect(report.Verdict).To(Equal(reports.NoVerdict))
		Expect(r.closed.Load()).To(BeTrue())
	})

	It("fails a flaky scenario, even one that is known to fail", func(ctx SpecContext) {
		r.Repeat = 3
		r.know("FS-01: broken")
		report := r.run(ctx, scenario("Then it fails the second time"))
		Expect(outcomes(report)).To(HaveExactElements(failed))
		Expect(report.Scenarios[0].Reason).To(Equal("flaky: of 3 runs, 2 passed, 1 failed"))
	})

	Describe("with a lack", func() {
		DescribeTable("has a verdict only if the target excuses that lack",
			func(ctx SpecContext, excuses string, verdict reports.Verdict) {
				r.excuses = excuses
				report := r.run(ctx, scenario("Then it lacks"), scenario("Then it passes"))
				Expect(outcomes(report)).To(HaveExactElements(couldNotRun, passed))
				Expect(report.Verdict).To(Equal(verdict))
				Expect(report.Complete).To(BeFalse())
			},
			Entry(nil, "", reports.NoVerdict),
			Entry(nil, `FS-01 "binfmt": old kernel`, reports.NoVerdict),
			Entry(nil, `FS-01 "strace": no tracing here`, reports.Conforms),
		)
	})

	Describe("by the implementation's claims", func() {
		DescribeTable("passes over a scenario", func(ctx SpecContext, text, reason string) {
			report := r.run(ctx, text, launcher)
			Expect(outcomes(report)).To(HaveExactElements(notClaimed, passed))
			Expect(report.Scenarios[0].Reason).To(HaveSuffix(reason))
			Expect(report.Verdict).To(Equal(reports.NoVerdict), "the launcher is no evidence")
		},
			Entry(nil, tagged("@FS-01 @search", "Then it fails"), "profile search"),
			Entry(nil, tagged("@FS-01 @files @needs-sandbox", "Then it fails"), "profile sandbox"),
			Entry(nil, scenario("Then it writes"), "serve fs.write"),
			Entry(nil, tagged("@FS-01 @files @unless-LIM-01", "Then it fails"), "declares LIM-01"),
		)

		pairs := func(steps string) []string {
			return []string{
				tagged("@LIM-01 @files @limited", steps), tagged("@LIM-01 @files @lifted", steps),
				tagged("@LIM-02 @files @limited", steps), tagged("@LIM-02 @files @lifted", steps),
			}
		}

		It("tells a stale declaration from a hidden limitation", func(ctx SpecContext) {
			report := r.run(ctx, pairs("Then it fails")...)
			Expect(outcomes(report)).To(HaveExactElements(failed, notClaimed, notClaimed, failed))
			Expect(report.Scenarios[0].Reason).To(HavePrefix("stale declaration: it declares LIM-01"))
			Expect(report.Scenarios[3].Reason).To(HavePrefix("hidden limitation: it does not declare LIM-02"))
			Expect(report.Limitations()).To(HaveExactElements(HaveField("Finding", "stale declaration"), HaveField("Finding", "hidden limitation")))
		})

		It("expects the other sides to fail when run crosswise", func(ctx SpecContext) {
			r.Crosswise = true
			Expect(outcomes(r.run(ctx, pairs("Then it fails")...))).To(HaveExactElements(notClaimed, expectedFailure, expectedFailure, notClaimed))
			Expect(outcomes(r.run(ctx, pairs("Then it passes")...))).To(HaveExactElements(notClaimed, unexpectedPass, unexpectedPass, notClaimed))
		})

		It("needs no implementation for the launcher, and says nothing of one", func(ctx SpecContext) {
			r.Implementation.Default, r.Implementation.Words = true, []string{"/no/such/bridge"}
			Expect(r.run(ctx, launcher).Verdict).To(Equal(reports.LauncherMatches))
		})
	})

	DescribeTable("gives one message for a command that is no bridge",
		func(ctx SpecContext, words []string, message string) {
			r.Implementation.Words, r.Timeout = words, 500*time.Millisecond
			report := r.run(ctx, scenario("Then it passes"), launcher)
			Expect(report.Errors).To(ConsistOf(ContainSubstring(message)))
			Expect(report.Problems()).To(BeEmpty())
			Expect(outcomes(report)).To(HaveEach(couldNotRun))
			Expect(report.Verdict.ExitStatus()).To(Equal(2))
		},
		Entry("missing", []string{"no-such-bridge"}, "no-such-bridge cannot be run"),
		Entry("exits", []string{"true"}, "exited (exit status 0)"),
		Entry("hangs", []string{"sleep", "60"}, "did not answer initialize"),
		Entry("babbles", []string{"yes"}, "no protocol message"),
		Entry("misspells a limitation", []string{"sh", "-c", strings.Replace(bridge, "LIM-01", "lim-01", 1)}, `"lim-01", which is no limitation`),
		Entry("echoes", []string{"cat"}, "UNKNOWN_METHOD"),
	)

	It("fails a scenario on a breach of the protocol that no step saw", func(ctx SpecContext) {
		// Only the first start, which asks for the claims, is well behaved.
		r.script(bridge + `read l; mkdir ` + GinkgoT().TempDir() + `/seen || { echo bye; exec sleep 1; }`)
		report := r.run(ctx, scenario("Then it passes"))
		Expect(outcomes(report)).To(HaveExactElements(failed))
		Expect(report.Scenarios[0].Failure.Message).To(ContainSubstring("`bye`"))
	})

	It("finds a script that is named from the current folder", func(ctx SpecContext) {
		GinkgoT().Chdir(GinkgoT().TempDir())
		Expect(os.WriteFile("bridge.sh", []byte(bridge), 0o600)).To(Succeed())
		r.Implementation.Words = []string{"sh", "bridge.sh"}
		Expect(outcomes(r.run(ctx, scenario("Then it passes")))).To(HaveExactElements(passed))
	})
})
