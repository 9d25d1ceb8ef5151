package main_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"github.com/gangway-wsl/gangway/fakes/wsl/wsltest"
	"github.com/gangway-wsl/gangway/reports"
)

func TestCommand(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	RunSpecs(t, "gangway-conform")
}

// ownFeature is judged on the local target against the baseline. Its last row is wrong on purpose.
const ownFeature = `@files @hardened
Feature: A user's own
  @MINE-01
  Scenario Outline: A command prints
    When I run "echo <word>"
    Then it prints "<printed>\n"
    Examples:
      | word | printed |
      | a    | a       |
      | b    | b       |
      | c    | c       |
      | d    | d       |
      | e    | e       |
      | f    | wrong   |

  @SLOW-01
  Scenario: Quick
    When I run "true"
    Then it prints ""

  @SLOW-01
  Scenario: Slow
    When I run "sleep 600"
    Then it prints ""
`

var bin string

var _ = BeforeSuite(func() {
	bin = GinkgoT().TempDir()
	Expect(wsltest.Build(bin, "harness/cmd/gangway-conform", "fakes/baseline", "fakes/wsl/cmd/fakewsl")).To(Succeed())
})

func start(program string, args ...string) *gexec.Session {
	GinkgoHelper()
	session, err := gexec.Start(exec.Command(program, args...), GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { session.Interrupt().Wait() })
	return session
}

func conform(args ...string) *gexec.Session {
	GinkgoHelper()
	return start(filepath.Join(bin, "gangway-conform"), args...)
}

func judge(args ...string) *gexec.Session {
	GinkgoHelper()
	return conform(append([]string{"run", "--impl", filepath.Join(bin, "baseline"), "--target", "local", "--features", "own"}, args...)...)
}

func reportIn(dir string) *reports.Report {
	GinkgoHelper()
	report, err := reports.Load(dir)
	Expect(err).NotTo(HaveOccurred())
	return report
}

func outcomesIn(dir string) []string {
	var outcomes []string
	for _, scenario := range reportIn(dir).Scenarios {
		outcomes = append(outcomes, scenario.Key+" "+string(scenario.Outcome))
	}
	return outcomes
}

var _ = Describe("gangway-conform", func() {
	BeforeEach(func() {
		GinkgoT().Chdir(GinkgoT().TempDir())
		Expect(os.Mkdir("own", 0o700)).To(Succeed())
		Expect(os.WriteFile("own/a.feature", []byte(ownFeature), 0o600)).To(Succeed())
		Expect(os.WriteFile("own/ids.md", []byte("### MINE-01 Echo\nIt echoes.\n### SLOW-01 Slow\n"), 0o600)).To(Succeed())
	})

	It("holds to a list that quotes the steps and messages of the first release, and updates its words", func() {
		const list = `PRM-01/8f4373 "Then the tool says \"uid=0.\"": no root` + "\n" + `FS-09/c1185e "fs.edit failed with FS_EDIT_NOT_FOUND": line ends` + "\n"
		run := func(list string) *gexec.Session {
			Expect(os.WriteFile("known.txt", []byte(list), 0o600)).To(Succeed())
			return judge("--impl", filepath.Join(bin, "baseline")+" -with tools", "--id", "PRM-01/8f4373,FS-09/c1185e",
				"--known-failing", "known.txt", "--write-known-failing", "known.txt").Wait()
		}
		Expect(run(strings.ReplaceAll(list, "FS_EDIT_NOT_FOUND", "FS_IO_ERROR"))).To(gexec.Exit(1))
		Expect(run(list)).To(gexec.Exit(0))
		Expect(os.ReadFile("known.txt")).To(And(ContainSubstring("the tool mentions"), ContainSubstring(": no root\n")))
	})

	It("lists scenarios as JSON", func() {
		var listed []map[string]any
		Expect(json.Unmarshal(conform("list", "--json", "--id", "FS-04").Wait().Out.Contents(), &listed)).To(Succeed())
		Expect(listed).To(HaveEach(And(
			HaveKey("name"), HaveKeyWithValue("tags", ContainElement("@FS-04")),
			HaveKeyWithValue("requirements", ContainElement("FS-04")), Not(HaveKey("outcome")),
		)))
	})

	It("explains an ID with its text and its scenarios", func() {
		session := conform("explain", "mine-01", "--features", "own").Wait()
		Expect(session).To(gexec.Exit(0))
		Expect(session).To(gbytes.Say(`(?s)MINE-01 Echo.*It echoes.*When I run "echo a"`))
	})

	DescribeTable("exits 2 and names the cause", func(cause string, args ...string) {
		session := conform(args...).Wait()
		Expect(session).To(gexec.Exit(2))
		Expect(string(session.Out.Contents()) + string(session.Err.Contents())).To(ContainSubstring(cause))
		if args[0] == "run" {
			Expect(reportIn("reports/out").Errors).To(ConsistOf(ContainSubstring(cause)))
		}
	},
		Entry(nil, "NOPE-01", "run", "--id", "NOPE-01"),
		Entry(nil, "@nope", "run", "--tags", "@nope"),
		Entry(nil, "exited", "run", "--impl", "true", "--target", "local"),
		Entry(nil, "no-such-bridge", "run", "--impl", "no-such-bridge"),
		Entry(nil, "--impl is empty", "run", "--impl", ""),
		Entry(nil, "shell syntax", "run", "--impl", "cat | cat"),
		Entry(nil, "moon", "run", "--impl", "true", "--target", "moon"),
		Entry(nil, "above zero", "run", "--jobs", "0"),
		Entry(nil, "absent.txt", "run", "--known-failing", "absent.txt"),
		Entry(nil, "own/a.feature:", "run", "--write-known-failing", "own/a.feature"),
		Entry(nil, "absent", "run", "--features", "absent"),
		Entry(nil, "NOPE-01", "explain", "NOPE-01"),
		Entry(nil, "absent", "merge", "absent"),
		Entry(nil, "unknown command", "judge"),
	)

	DescribeTable("prints a line that reruns a failure from any folder, and leaves the report", func(heading string) {
		session := judge("--id", "MINE").Wait()
		Expect(session).To(gexec.Exit(1))
		Expect(string(session.Out.Contents())).To(HaveSuffix("\n5 passed, 1 failed\n"))
		rerun := regexp.MustCompile(heading + `\n\s+(.*)`).FindSubmatch(session.Out.Contents())
		Expect(start("sh", "-c", "cd /; "+string(rerun[1])).Wait()).To(gbytes.Say("\n0 passed, 1 failed\n$"))
		Expect(outcomesIn("reports/out")).To(HaveLen(6))
		Expect(outcomesIn("reports/out/rerun")).To(HaveLen(1))
	}, Entry("alone", "Rerun"), Entry("with all the others", "Rerun all that did not pass:"))

	It("leaves the last report as it was when the options are wrong", func() {
		judge("--id", "MINE").Wait()
		for cause, session := range map[string]*gexec.Session{
			`"MINE-10"(?s).*left as it was`: judge("--id", "MINE-10").Wait(),
			"no selected scenario failed":   judge("--failed", "reports/out", "--id", "SLOW").Wait(),
			"name the implementation again": conform("run", "--failed", "reports/out").Wait(),
		} {
			Expect(session).To(gexec.Exit(2))
			Expect(session.Err).To(gbytes.Say(cause))
		}
		Expect(outcomesIn("reports/out")).To(HaveLen(6))
	})

	It("exits 1 on a regression if it is asked to", func() {
		judge("--id", "MINE", "--out", "before").Wait()
		Expect(os.WriteFile("own/a.feature", []byte(strings.Replace(ownFeature, `"echo <word>"`, `"echo <word> | tr a A"`, 1)), 0o600)).To(Succeed())
		judge("--id", "MINE", "--out", "after").Wait()
		Expect(conform("compare", "before", "after").Wait()).To(gexec.Exit(0))
		Expect(conform("compare", "--fail-on-regression", "after", "before").Wait()).To(gexec.Exit(0))
		session := conform("compare", "--fail-on-regression", "before", "after").Wait()
		Expect(session).To(gexec.Exit(1))
		Expect(session).To(gbytes.Say(`(?s)REGRESSION.*expected "a\\n", got "A\\n"`))
	})

	It("leaves no process of an implementation behind when it is killed", func() {
		const wild = `setsid sleep 600 & echo $! > "$0"/pids; sleep 600 & echo $! $$ >> "$0"/pids; echo done >> "$0"/pids; wait`
		folder := GinkgoT().TempDir()
		session := conform("run", "--target", "local", "--id", "FS-04", "--impl", "sh -c '"+wild+"' "+folder)
		Eventually(os.ReadFile).WithArguments(folder + "/pids").Should(ContainSubstring("done"))
		pids, err := os.ReadFile(folder + "/pids")
		Expect(err).NotTo(HaveOccurred())
		session.Kill().Wait()
		for _, pid := range strings.Fields(string(pids))[:3] {
			Eventually(func() []byte { line, _ := os.ReadFile("/proc/" + pid + "/cmdline"); return line }).Should(BeEmpty())
		}
	})

	It("writes a known-failing list with which the run conforms", func() {
		Expect(judge("--id", "MINE", "--write-known-failing", "known.txt", "--out", "before").Wait()).To(gexec.Exit(1))
		Expect(judge("--id", "MINE", "--known-failing", "known.txt", "--out", "after").Wait()).To(gexec.Exit(0))
		Expect(conform("compare", "before", "after").Wait()).To(gbytes.Say(`(?s)failed .*expected-failure +known to fail.*1 of 6 scenarios differ`))
	})

	It("merges shards into the whole run", func() {
		judge("--id", "MINE", "--out", "whole").Wait()
		for i := 1; i <= 2; i++ {
			judge("--id", "MINE", "--shard", fmt.Sprint(i, "/2"), "--out", fmt.Sprint(i)).Wait()
		}
		Expect(conform("merge", "1", "2", "--out", "merged").Wait()).To(gexec.Exit(1))
		Expect(outcomesIn("merged")).To(And(HaveLen(6), Equal(outcomesIn("whole"))))
	})

	It("writes its report after Ctrl-C", func() {
		session := judge("--id", "SLOW", "--jobs", "1")
		Eventually(session).Should(gbytes.Say("passed .* Quick"))
		Expect(session.Interrupt().Wait()).To(gexec.Exit(2))
		Expect(outcomesIn("reports/out")).To(HaveExactElements(HaveSuffix(" passed"), HaveSuffix(" could-not-run")))
	})
})
