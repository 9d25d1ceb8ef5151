package steps

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/cucumber/godog"
)

var repetition = regexp.MustCompile(`\{(\d+) times ([^{}]+)\}`)

// unquote reads "text with\tescapes" or `literal text`. In both, {3 times ab} stands for ababab.
func (w *World) unquote(value string) string {
	if value[0] == '"' {
		// Gherkin has already turned \n in a table cell into a line break.
		value = strings.ReplaceAll(value, "\n", `\n`)
	}
	text, err := strconv.Unquote(value)
	if err != nil {
		w.must(fmt.Errorf("the value %s has a bad escape; put Windows paths and commands in backquotes", value))
	}
	return repetition.ReplaceAllStringFunc(text, func(match string) string {
		parts := repetition.FindStringSubmatch(match)
		return strings.Repeat(parts[2], w.number(parts[1]))
	})
}

func (w *World) unquoteAll(list string) []string {
	values := quoted.FindAllString(list, -1)
	for i, value := range values {
		values[i] = w.unquote(value)
	}
	return values
}

func (w *World) number(digits string) int {
	value, err := strconv.Atoi(digits)
	w.must(err)
	return value
}

// record is one row of a table, by column name.
type record = map[string]string

// recordsOf reads a table whose first row names the columns.
func recordsOf(table *godog.Table) []record {
	records := make([]record, len(table.Rows)-1)
	for i, row := range table.Rows[1:] {
		records[i] = record{}
		for column, cell := range row.Cells {
			records[i][table.Rows[0].Cells[column].Value] = cell.Value
		}
	}
	return records
}

// expectTable checks that the records are a table's rows, in any order and in the table's columns only.
func (w *World) expectTable(table *godog.Table, records []record) {
	shown := make([]record, len(records))
	for i, whole := range records {
		shown[i] = record{}
		for _, column := range table.Rows[0].Cells {
			value, known := whole[column.Value]
			if !known {
				w.must(fmt.Errorf("this table has no column %q", column.Value))
			}
			shown[i][column.Value] = value
		}
	}
	expectSameItems(w, "the rows", shown, recordsOf(table))
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// linesOf gives the lines of a text that are not empty.
func linesOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}
