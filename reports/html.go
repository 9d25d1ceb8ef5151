package reports

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"
)

//go:embed page
var pageFiles embed.FS

var pages = template.Must(template.New("").Funcs(template.FuncMap{
	"join":      strings.Join,
	"printable": Printable,
	"yesNo":     yesNo,
	"cause":     cause,
	"firstSentence": func(text string) string {
		return strings.Join(strings.Fields(text[:sentence.FindStringIndex(text)[1]]), " ")
	},
	"outcomes": func() []Outcome { return Outcomes },
	// Splitting at backquotes leaves a requirement's code spans at the odd places.
	"spans": func(text string) []string { return strings.Split(text, "`") },
	"odd":   func(n int) bool { return n%2 == 1 },
	"style": func() (template.CSS, error) {
		text, err := pageFiles.ReadFile("page/style.css")
		return template.CSS(text), err //nolint:gosec // It is our own file.
	},
	"script": func() (template.JS, error) {
		text, err := pageFiles.ReadFile("page/filter.js")
		return template.JS(text), err //nolint:gosec // It is our own file.
	},
}).ParseFS(pageFiles, "page/*.html"))

// WriteHTML writes one page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	problems := r.Problems()
	leading := min(len(problems), maxLeading)
	others := slices.DeleteFunc(slices.Clone(r.Scenarios), func(s Scenario) bool { return s.NeedsAttention() && s.reached() })
	return pages.ExecuteTemplate(w, "report.html", struct {
		*Report
		// Ordered has the problems first.
		Ordered []Scenario
		// Opened is how many of them start unfolded.
		Opened int
		// Leading is those that the verdict links to, and Further the number of the rest.
		Leading []Scenario
		Further int
	}{r, slices.Concat(problems, others), min(len(problems), maxOpened), problems[:leading], len(problems) - leading})
}

const (
	maxOpened  = 3
	maxLeading = 8
)

var sentence = regexp.MustCompile(`\.\s|$`)

// cause says in one line why a scenario did not pass.
func cause(s Scenario) string {
	why := s.Reason
	if s.Failure != nil {
		step, _, _ := strings.Cut(s.Failure.FailedStep(), "\n")
		why = strings.TrimPrefix(step+" → "+s.Failure.Message, " → ")
	}
	return fmt.Sprintf("%.200s", strings.Join(strings.Fields(why), " "))
}

// WriteHTML writes the matrix as one page that needs no other file.
func (c *Comparison) WriteHTML(w io.Writer) error { return pages.ExecuteTemplate(w, "compare.html", c) }
