package run_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/run"
	"github.com/gangway-wsl/gangway/reports"
)

var _ = Describe("a known-failing list", func() {
	var r *trial
	BeforeEach(func() { r = newTrial() })

	failing, passing, lacking := scenario("Then it fails"), scenario("Then it passes"), scenario("Then it lacks")
	other := tagged("@FS-02 @files", "Then it fails")

	DescribeTable("sets an outcome",
		func(ctx SpecContext, list, text string, outcome reports.Outcome, status int) {
			r.know(list)
			report := r.run(ctx, text)
			Expect(outcomes(report)).To(HaveExactElements(outcome))
			Expect(report.Verdict.ExitStatus()).To(Equal(status))
		},
		Entry("for a listed failure", "FS-01: slow", failing, expectedFailure, 0),
		Entry("for a pinned message", `FS-01 "got 2": slow`, failing, expectedFailure, 0),
		Entry("for another failure than the pinned one", `FS-01 "got 3": slow`, failing, failed, 1),
		Entry("by the narrowest entry", "FS: all\nFS-01 \"got 3\": slow", failing, failed, 1),
		Entry("for a listed pass", "FS-01: slow", passing, unexpectedPass, 1),
		Entry("but not for an error of the harness", "FS-01: slow", scenario("Then it panics"), harnessError, 2),
		Entry("and fails on an entry that matches nothing", "FS-09: gone", passing, passed, 1),
	)

	DescribeTable("excuses a lack", func(ctx SpecContext, list string, verdict reports.Verdict) {
		r.know(list)
		Expect(r.run(ctx, lacking, tagged("@FS-02 @files", "Then it passes")).Verdict).To(Equal(verdict))
	},
		Entry("whose words it quotes", `FS-01 "lacks strace": not here`, reports.Conforms),
		Entry("but not another", `FS-01 "lacks Go": not here`, reports.NoVerdict),
		Entry("nor where it expects a failure", `FS-01 "Then it lacks": slow`, reports.NoVerdict),
		Entry("nor if it quotes nothing", "FS-01: slow", reports.NoVerdict),
	)

	It("fails on an entry that is not claimed, but not on one that is filtered out", func(ctx SpecContext) {
		r.know("FS-02: slow")
		r.Filter.IDs = []string{"FS-01"}
		Expect(r.run(ctx, passing, other).Stale).To(BeEmpty())
		Expect(r.run(ctx, passing, tagged("@FS-02 @search", "Then it fails")).Stale).
			To(ConsistOf("known.txt:1: the implementation does not claim FS-02"))
	})

	DescribeTable("is read as people save it", func(ctx SpecContext, content string) {
		file := filepath.Join(GinkgoT().TempDir(), "known.txt")
		Expect(os.WriteFile(file, []byte(content), 0o600)).To(Succeed())
		var err error
		r.KnownFailing, err = run.ReadList(file)
		Expect(err).NotTo(HaveOccurred())
		Expect(r.run(ctx, failing).Scenarios[0].Reason).To(Equal("known to fail: x"))
	},
		Entry("with a BOM and CRLF", "\uFEFF# note\r\n\r\nFS-01: x\r\n"),
		Entry("in UTF-16", "\xff\xfeF\x00S\x00 \x00x\x00"),
		Entry("in lower case, indented, with a tab", "  fs-01\tx  "),
		Entry("with the reason as a comment", "@FS-01  # x"),
	)

	DescribeTable("refuses a line, and says where", func(line, message string) {
		Expect(run.ParseList("known.txt", "\n"+line)).Error().To(MatchError(And(HavePrefix("known.txt:2: "), ContainSubstring(message))))
	},
		Entry(nil, "FS-01", "no reason"),
		Entry(nil, `FS-01 "got":`, "no reason"),
		Entry(nil, "FS-01,FS-02: slow", "no entry"),
		Entry(nil, `FS-01 "C:\p": slow`, "bad escape"),
	)

	updated := func(report *reports.Report) string {
		return r.KnownFailing.Updated(r.Suite, report)
	}

	It("is written so that the same run then conforms, and stays as it is", func(ctx SpecContext) {
		r.know("")
		list := updated(r.run(ctx, failing, passing, other, lacking))
		r.know(list)
		again := r.run(ctx, failing, passing, other, lacking)
		Expect(outcomes(again)).To(HaveExactElements(expectedFailure, passed, expectedFailure, couldNotRun))
		Expect(again.Verdict).To(Equal(reports.Conforms))
		Expect(updated(again)).To(Equal(list))
	})

	It("keeps comments, reasons and what was not run, and drops what is stale", func(ctx SpecContext) {
		r.know("# mine\nFS-01: slow\nFS-02: not run\nFS-09: gone\n")
		r.Filter.IDs = []string{"FS-01"}
		report := r.run(ctx, failing, passing, other)
		Expect(updated(report)).To(Equal("# mine\n" + report.Scenarios[0].Key + ": slow\nFS-02: not run\n"))
	})

	It("drops an entry for what is not claimed, even if the run left that out", func(ctx SpecContext) {
		r.know("# mine\nFS-02: not claimed\n")
		r.Filter.IDs = []string{"FS-01"}
		Expect(updated(r.run(ctx, passing, tagged("@FS-02 @search", "Then it fails")))).To(Equal("# mine\n"))
	})
})
