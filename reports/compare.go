package reports

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
)

// absent stands for the outcome of a scenario that a run does not hold.
const absent Outcome = "absent"

// Comparison is several runs side by side.
type Comparison struct {
	Runs []Run
	Rows []ComparisonRow
}

// ComparisonRow is one scenario, with its outcome in each run.
type ComparisonRow struct {
	Listing
	Outcomes []Outcome
}

// Differs says whether the runs disagree. They do not on a scenario that none of them was held to.
func (row ComparisonRow) Differs() bool {
	held := slices.ContainsFunc(row.Outcomes, func(outcome Outcome) bool { return outcome != absent && outcome != NotClaimed })
	return held && slices.ContainsFunc(row.Outcomes, func(outcome Outcome) bool { return outcome != row.Outcomes[0] })
}

// Compare lines runs up by their scenarios' keys.
func Compare(runs []Run) *Comparison {
	c := &Comparison{Runs: runs}
	rows := map[string]int{}
	for column, run := range runs {
		for _, scenario := range run.Scenarios {
			if _, listed := rows[scenario.Key]; !listed {
				rows[scenario.Key] = len(c.Rows)
				c.Rows = append(c.Rows, ComparisonRow{scenario.Listing, slices.Repeat([]Outcome{absent}, len(runs))})
			}
			c.Rows[rows[scenario.Key]].Outcomes[column] = scenario.Outcome
		}
	}
	slices.SortStableFunc(c.Rows, func(a, b ComparisonRow) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return c
}

// Differences are the rows on which the runs disagree.
func (c *Comparison) Differences() []ComparisonRow {
	return slices.DeleteFunc(slices.Clone(c.Rows), func(row ComparisonRow) bool { return !row.Differs() })
}

// MixesSuites says whether the runs had different scenarios to pass.
func (c *Comparison) MixesSuites() bool {
	return slices.ContainsFunc(c.Runs, func(run Run) bool { return run.Version != c.Runs[0].Version })
}

// Summary gives rows of a label and a cell for each run: what was judged, the verdict, and each profile's score.
func (c *Comparison) Summary() [][]string {
	var rows [][]string
	add := func(label string, cell func(Run) string) {
		row := []string{label}
		for _, run := range c.Runs {
			row = append(row, cell(run))
		}
		rows = append(rows, row)
	}
	add("Run", func(run Run) string { return run.Label })
	add("Implementation", Run.Subject)
	add("Target", func(run Run) string { return run.Target })
	add("Verdict", func(run Run) string { return string(run.Verdict) })
	add("Complete", func(run Run) string { return yesNo(run.Complete) })
	for _, profile := range profiles {
		if slices.ContainsFunc(c.Rows, func(row ComparisonRow) bool { return row.Profile == string(profile) }) {
			add(string(profile), func(run Run) string { return run.scoreOf(string(profile)).All.Score() })
		}
	}
	return rows
}

// WriteText writes the summary, and the scenarios that differ.
func (c *Comparison) WriteText(w io.Writer) error {
	var text strings.Builder
	summary := c.Summary()
	writeColumns(&text, summary)
	rows := [][]string{slices.Concat([]string{"Scenario"}, summary[0][1:], []string{""})}
	for _, row := range c.Differences() {
		cells := []string{row.Key}
		for _, outcome := range row.Outcomes {
			cells = append(cells, string(outcome))
		}
		rows = append(rows, append(cells, row.Name))
	}
	writeColumns(&text, rows)
	if c.MixesSuites() {
		text.WriteString("\nThe runs used different versions of the suite.")
	}
	fmt.Fprintf(&text, "\n%d of %s differ\n", len(rows)-1, scenarios(len(c.Rows)))
	_, err := io.WriteString(w, Printable(text.String()))
	return err
}

// Save writes the matrix into a folder.
func (c *Comparison) Save(dir string) error {
	return saveFiles(dir, map[string]func(io.Writer) error{ComparisonFile: c.WriteHTML})
}
