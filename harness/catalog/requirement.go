package catalog

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	idSyntax         = `[A-Z][A-Z0-9]*-\d{2,}`
	limitationPrefix = "LIM-"
)

var (
	wholeID    = regexp.MustCompile(`^` + idSyntax + `$`)
	definition = regexp.MustCompile(`^### (` + idSyntax + `)\b\s*(.*)`)
	heading    = regexp.MustCompile(`^#{1,6}\s`)
)

// Requirement is what a page says under a heading such as "### FS-04 Atomic writes".
type Requirement struct {
	ID, Title, Text, Page string
}

// IsLimitation tells a documented limitation from a behaviour.
func (r Requirement) IsLimitation() bool { return strings.HasPrefix(r.ID, limitationPrefix) }

func (c *Catalog) addPage(page, text string) error {
	for _, section := range sections(text) {
		first, body, _ := strings.Cut(section, "\n")
		match := definition.FindStringSubmatch(first)
		if match == nil {
			continue
		}
		if earlier, defined := c.Requirement(match[1]); defined {
			return fmt.Errorf("%s defines %s, which %s defines already", page, earlier.ID, earlier.Page)
		}
		c.Requirements = append(c.Requirements, Requirement{
			ID: match[1], Title: strings.TrimSpace(match[2]), Text: strings.TrimSpace(body), Page: page,
		})
	}
	return nil
}

// sections splits Markdown before each heading that is outside a code block.
func sections(text string) []string {
	var all []string
	start, end, inCode := 0, 0, false
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "```") {
			inCode = !inCode
		}
		if !inCode && heading.MatchString(line) {
			all, start = append(all, text[start:end]), end
		}
		end += len(line)
	}
	return append(all, text[start:])
}
