package reports

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"text/tabwriter"
)

// The console shows only so much. The files have it all.
const (
	consoleTraceLines = 12
	consoleExamples   = 5
	consoleOthers     = 5
	consoleWidth      = 110
)

var stepMarks = map[StepStatus]string{StepPassed: "ok  ", StepFailed: "FAIL", StepNotRun: "    "}

// WriteText writes the end of a run for a console, with the most important last: an example of each of the
// first causes, the tables, what to do first, the verdict and the count.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	causes := r.Causes()
	for _, cause := range causes[:min(len(causes), consoleExamples)] {
		fmt.Fprintf(&text, "\n%s", r.Explain(cause.Example()))
	}
	if r.count((*Scenario).reached) > 0 {
		writeColumns(&text, r.scoreRows())
		writeColumns(&text, r.limitationRows())
	}
	r.writeCauses(&text, causes)
	text.WriteString("\n")
	for _, entry := range r.Stale {
		fmt.Fprintf(&text, "Stale entry: %s\n", entry)
	}
	for _, message := range r.Errors {
		fmt.Fprintf(&text, "Error: %s\n", message)
	}
	if gaps := r.Gaps(); len(gaps) > 0 && len(r.Errors) == 0 {
		fmt.Fprintf(&text, "Not a complete run: %s.\n", strings.Join(gaps, "; "))
	}
	fmt.Fprintf(&text, "%s. (%s, target %s, %.1f s)\n%s\n", r.Headline(), r.Subject(), r.Target, r.Seconds, r.Tally())
	_, err := io.WriteString(w, Printable(text.String()))
	return err
}

func (r *Report) writeCauses(text *strings.Builder, causes []Cause) {
	if len(causes) == 0 {
		return
	}
	text.WriteString("\nWhat to do first\n")
	for i, cause := range causes {
		example := cause.Example()
		fmt.Fprintf(text, "\n%2d. %s (%s)\n    %s  %s\n", i+1, cause.Title, cause.Count(), example.Key, example.Name)
		if example.Outcome.Fails() {
			fmt.Fprintf(text, "    %s\n", example.Why())
		}
		if others := cause.Others(); len(others) > 0 {
			fmt.Fprintf(text, "    Also: %s\n", someKeys(others))
		}
		if cause.Advice != "" {
			fmt.Fprintln(text, Indent(wrap("The usual fix: "+cause.Advice), "    "))
		}
	}
	if r.Rerun != "" {
		fmt.Fprintf(text, "\nRerun all that did not pass:\n    %s\n", r.Rerun)
	}
}

func someKeys(scenarios []Scenario) string {
	var keys []string
	for _, scenario := range scenarios[:min(len(scenarios), consoleOthers)] {
		keys = append(keys, scenario.Key)
	}
	if more := len(scenarios) - consoleOthers; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(keys, ", "), more)
	}
	return strings.Join(keys, ", ")
}

var fullLine = regexp.MustCompile(fmt.Sprintf(`(.{1,%d})(?: |$)`, consoleWidth))

func wrap(line string) string { return fullLine.ReplaceAllString(line, "$1\n") }

func (r *Report) scoreRows() [][]string {
	rows := [][]string{{"Profile", "Documented", "Hardened", ""}}
	for _, score := range r.Scores() {
		rows = append(rows, []string{score.Label(), score.Documented.Score(), score.Hardened.Score(), score.All.Exceptions()})
	}
	return rows
}

func (r *Report) limitationRows() [][]string {
	rows := [][]string{{"Limitation", "", "Declared", "Found"}}
	for _, limitation := range r.Limitations() {
		rows = append(rows, []string{limitation.ID, limitation.Title, yesNo(limitation.Declared), limitation.Finding})
	}
	return rows
}

// writeColumns writes a heading row and the others, or nothing if there are no others.
func writeColumns(text *strings.Builder, rows [][]string) {
	if len(rows) < 2 {
		return
	}
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // A Builder cannot fail.
	text.WriteString("\n")
	for line := range strings.Lines(aligned.String()) {
		text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// Explain tells all that is known of why a scenario did not pass.
func (r *Report) Explain(scenario Scenario) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s  %s  %s\n  %s:%d\n",
		strings.ToUpper(string(scenario.Outcome)), scenario.Key, scenario.Name, scenario.File, scenario.Line)
	for _, requirement := range r.RequirementsOf(scenario) {
		text.WriteString(section(requirement.ID+" "+requirement.Title, requirement.Text))
	}
	text.WriteString(section("Why", scenario.Reason))
	if failure := scenario.Failure; failure != nil {
		var steps []string
		for _, step := range failure.Steps {
			steps = append(steps, stepMarks[step.Status]+" "+strings.ReplaceAll(step.Text, "\n", "\n     "))
		}
		text.WriteString(section("Steps", strings.Join(steps, "\n")))
		text.WriteString(section("What happened", failure.Message))
		text.WriteString(section("Protocol", lastLines(failure.Protocol)))
		text.WriteString(section("wsl.exe", lastLines(failure.Launches)))
	}
	text.WriteString(section("Rerun", scenario.Rerun))
	return text.String()
}

func section(title, body string) string {
	if body == "" {
		return ""
	}
	return fmt.Sprintf("\n  %s\n%s\n", title, Indent(body, "    "))
}

func lastLines(lines []string) string {
	if len(lines) <= consoleTraceLines {
		return strings.Join(lines, "\n")
	}
	return "(index.html has the lines before these)\n" + strings.Join(lines[len(lines)-consoleTraceLines:], "\n")
}
