package catalog_test

import (
	"fmt"
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/catalog"
)

const page = "# Files\n### FS-01 Reading\nIt reads.\n```\n### FS-77 An example\n```\n## Next\nOther.\n### FS-02 Writing\nIt writes.\n### RUN-01 Running\n### LIM-01 private\n"

const feature = `Feature: Files
  When a line of prose starts like a step, it is still prose here.

  @FS-01 @files @hardened @smoke
  Scenario: Read
    Then it reads

  @FS-02 @files
  Rule: Writes
    @documented @from-E
    Scenario Outline: Write
      Then it writes <text>

      Examples:
        | text |
        | a    |

      @RUN-01
      Examples:
        | text |
        | b    |
`

func load(feature string) (*catalog.Catalog, error) {
	return catalog.Load(catalog.Source{Name: "own", Files: fstest.MapFS{
		"ids.md": {Data: []byte(page)}, "deep/a.feature": {Data: []byte(feature)},
	}})
}

func mustLoad(feature string) *catalog.Catalog {
	GinkgoHelper()
	suite, err := load(feature)
	Expect(err).NotTo(HaveOccurred())
	return suite
}

func names(scenarios []*catalog.Scenario, err error) (string, error) {
	var all []string
	for _, scenario := range scenarios {
		all = append(all, scenario.Name)
	}
	return strings.Join(all, "; "), err
}

var _ = Describe("a catalog", func() {
	It("reads a requirement down to the next heading, and none from a code block", func() {
		suite := mustLoad(feature)
		Expect(suite.Requirements).To(HaveLen(4))
		Expect(suite.Requirements[0]).To(Equal(catalog.Requirement{
			ID: "FS-01", Title: "Reading", Text: "It reads.\n```\n### FS-77 An example\n```", Page: "own/ids.md",
		}))
		Expect(suite.Unchecked()).To(Equal([]string{"LIM-01"}))
	})

	It("refuses an ID that is defined twice", func() {
		_, err := catalog.Load(catalog.Source{Files: fstest.MapFS{"a.md": {Data: []byte(page)}, "b.md": {Data: []byte(page)}}})
		Expect(err).To(MatchError("b.md defines FS-01, which a.md defines already"))
	})

	It("gives each row its own place, values and inherited tags", func() {
		row := mustLoad(feature).Scenarios[2]
		Expect(row.Problems).To(BeEmpty())
		Expect(row.Location()).To(Equal("own/deep/a.feature:21"))
		Expect(row.IDs()).To(Equal([]string{"FS-02", "RUN-01"}))
		Expect(row.Steps[0].String()).To(Equal("Then it writes b"))
	})

	It("keeps a key when scenarios and rows are added before it, and changes the version", func() {
		before := mustLoad(feature)
		after := mustLoad(strings.NewReplacer("| a    |", "| z |\n| a |", "  @FS-01", "Scenario: New\nThen x\n@FS-01").Replace(feature))
		for _, scenario := range before.Scenarios {
			Expect(names(after.Named(scenario.Key), nil)).To(Equal(scenario.Name))
		}
		Expect(after.Version).NotTo(Equal(before.Version))
	})

	It("reads a file with a BOM and CRLF as the same", func() {
		Expect(mustLoad("\uFEFF" + strings.ReplaceAll(feature, "\n", "\r\n"))).To(Equal(mustLoad(feature)))
	})

	DescribeTable("refuses a file in which a scenario or a step would vanish",
		func(body, message string) {
			_, err := load("Feature: F\n" + body)
			Expect(err).To(MatchError(And(ContainSubstring("a.feature"), ContainSubstring(message))))
		},
		Entry("a lower-case first step", "Scenario: S\n given x\n Then y", `"given x" is read as prose`),
		Entry("the same in a background", "Background:\n given x\nScenario: S\n Then y", `"given x" is read as prose`),
		Entry("a misspelt heading", "Scenaro: S\n Then y\nScenario: T\n Then y", `"Scenaro: S" is read as prose`),
		Entry("a heading misspelt past recognition", "Secnario S\n Given x\n Then y\nScenario: T\n Then y", "is read as prose"),
		Entry("an outline with no rows", "Scenario Outline: S\n Then <a>\n Examples:\n | a |", "no rows"),
		Entry("an outline with no table", "Scenario Outline: S\n Then <a>", "no Examples"),
		Entry("no scenario", "", "no scenario"),
		Entry("twins", "Scenario: S\n Then a\nScenario: S\n Then b", "same name"),
		Entry("bad syntax", "Scenario: S\n Then a\n rubbish", "rubbish"),
	)

	DescribeTable("finds the problem in a scenario",
		func(tags, step, problem string) {
			suite := mustLoad(fmt.Sprintf("Feature: F\n%s\nScenario: S\n%s", tags, step))
			Expect(suite.Scenarios[0].Problems).To(ConsistOf(ContainSubstring(problem)))
		},
		Entry(nil, "@FS-01 @files @hardened", "When x", "no Then"),
		Entry(nil, "@files @hardened", "Then x", "needs an ID"),
		Entry(nil, "@FS-99 @files @hardened", "Then x", "no page defines @FS-99"),
		Entry(nil, "@FS-01 @hardened", "Then x", "one profile"),
		Entry(nil, "@FS-01 @files @launcher @hardened", "Then x", "one profile"),
		Entry(nil, "@FS-01 @files", "Then x", "one of @documented and @hardened"),
		Entry(nil, "@FS-01 @files @documented", "Then x", "needs a source"),
		Entry(nil, "@FS-01 @files @hardened @exclusiv", "Then x", "@exclusiv is no known tag"),
		Entry(nil, "@FS-01 @files @hardened @needs-wings", "Then x", "@needs-wings"),
		Entry(nil, "@FS-01 @files @hardened @unless-LIM-77", "Then x", "@unless-LIM-77 is no known tag"),
		Entry(nil, "@LIM-01 @files @hardened", "Then x", "@limited and @lifted"),
		Entry(nil, "@FS-01 @files @hardened @lifted", "Then x", "@limited and @lifted"),
	)
})

var _ = Describe("a selection", func() {
	byID := func(ids ...string) catalog.Filter { return catalog.Filter{IDs: ids} }
	byTags := func(tags string) catalog.Filter { return catalog.Filter{Tags: tags} }

	DescribeTable("gives", func(filter catalog.Filter, expected string) {
		Expect(names(mustLoad(feature).Select(filter))).To(Equal(expected))
	},
		Entry(nil, catalog.Filter{}, "Read; Write [a]; Write [b]"),
		Entry(nil, byID("fs-01", " RUN"), "Read; Write [b]"),
		Entry(nil, byTags("@files and not (@smoke or @RUN-01)"), "Write [a]"),
		Entry(nil, byTags("@files && ~@smoke"), "Write [a]; Write [b]"),
		Entry(nil, byTags("smoke,RUN-01"), "Read; Write [b]"),
		Entry(nil, byTags("@smoke or @documented and @RUN-01"), "Read; Write [b]"),
		Entry(nil, catalog.Filter{IDs: []string{"FS"}, Tags: "@from-E"}, "Write [a]; Write [b]"),
	)

	DescribeTable("refuses", func(filter catalog.Filter, message string) {
		Expect(mustLoad(feature).Select(filter)).Error().To(MatchError(ContainSubstring(message)))
	},
		Entry(nil, byID("FS-01", "NOPE-01"), `"NOPE-01"`),
		Entry(nil, byID("F"), `"F"`),
		Entry(nil, byTags("not @nope"), `"@nope" is no known tag`),
		Entry(nil, byTags("@smoke,"), "no expression"),
		Entry(nil, byTags("@smoke @files"), "no expression"),
		Entry(nil, byTags("(@smoke"), "no expression"),
		Entry(nil, byTags("@exclusive"), "no scenario is selected"),
		Entry(nil, catalog.Filter{Shard: "0/2"}, "I/N"),
		Entry(nil, catalog.Filter{Shard: "3/2"}, "I/N"),
		Entry(nil, catalog.Filter{Shard: "1/2x"}, "I/N"),
	)

	It("puts each scenario in exactly one shard", func() {
		var rows strings.Builder
		for n := range 60 {
			fmt.Fprintf(&rows, "| %d |\n", n)
		}
		suite := mustLoad(feature + rows.String())
		var all []*catalog.Scenario
		for _, shard := range []string{"1/3", "2/3", "3/3"} {
			selected, err := suite.Select(catalog.Filter{Shard: shard})
			Expect(err).NotTo(HaveOccurred())
			all = append(all, selected...)
		}
		Expect(all).To(ConsistOf(suite.Scenarios))
	})
})
