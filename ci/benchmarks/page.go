package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
)

const (
	goalsHeading = "Against the goals"

	// The page's figures lie between these two lines, and the rest of it is written by hand.
	figuresStart = "<!-- make bench: start -->\n"
	figuresEnd   = "<!-- make bench: end -->\n"
)

// tableWriter prints rows as Markdown, with a table for each section.
type tableWriter struct {
	out     io.Writer
	section string
}

func (t *tableWriter) add(r row) {
	if r.Section != t.section {
		t.section = r.Section
		fmt.Fprintf(t.out, "\n## %s\n\n| Row | Measured | Goal | Met | Ours | Theirs | Against |\n|---|---|---|---|---|---|---|\n", r.Section)
	}
	measure, met := "time", map[bool]string{true: "Yes", false: "**No**"}[r.Met]
	switch {
	case r.Bound == atLeast:
		measure = "speed"
	case r.Unit != "ms":
		measure = "amount"
	}
	wanted, against := fmt.Sprintf("%s %s×", r.Bound, figure(r.Goal)), r.Against
	if r.Floor != "" {
		wanted, met, against = "", "", fmt.Sprintf("The floor: %s", r.Floor)
	}
	fmt.Fprintf(t.out, "| `%s` | %s× the %s | %s | %s | %s %s | %s %s | %s |\n",
		r.Name, figure(r.Ratio), measure, wanted, met, figure(r.Ours), r.Unit, figure(r.Theirs), r.Unit, against)
}

// figure gives three digits, and never an exponent.
func figure(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// chart draws each speed goal's row as a multiple of that goal, so that all share one line to cross.
func chart(rows []row) string {
	const longestBar = 3
	var names, bars, goals []string
	for _, r := range rows {
		if r.Floor != "" || r.Unit != "ms" || r.Section != goalsHeading && r.Bound != atLeast {
			continue
		}
		share := r.Ratio / r.Goal
		if r.Bound == atMost {
			share = 1 / share
		}
		names, bars, goals = append(names, strconv.Quote(r.Name)), append(bars, figure(math.Min(share, longestBar))), append(goals, "1")
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("```mermaid\n"+`%%%%{init: {"xyChart": {"height": %d}}}%%%%
xychart-beta horizontal
    title "Speed as a multiple of the goal, cut off at %d"
    x-axis [%s]
    y-axis "A bar that reaches the line meets its goal" 0 --> %[2]d
    bar [%[4]s]
    line [%s]
`+"```\n", 100+24*len(names), longestBar, strings.Join(names, ", "), strings.Join(bars, ", "), strings.Join(goals, ", "))
}

// refreshPage replaces a page's figures.
func refreshPage(name string, rows []row) error {
	old, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(old), figuresStart)
	_, after, found := strings.Cut(rest, figuresEnd)
	if !found {
		return fmt.Errorf("%s has no place for figures; give it the lines %q and %q", name, figuresStart, figuresEnd)
	}
	var figures strings.Builder
	table := tableWriter{out: &figures}
	for _, r := range rows {
		table.add(r)
	}
	return os.WriteFile(name, []byte(before+figuresStart+chart(rows)+figures.String()+figuresEnd+after), 0o644)
}
