package wslconf

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"
	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Set gives keys new values, or with nil removes them, and leaves every other byte alone.
func (d Document) Set(values map[string]*string) (Document, error) {
	if d.lossy {
		return d, failure.Because("damaged", nil, invalid("%s is damaged UTF-16, and cannot be edited in place; save it as raw text", d.file))
	}
	edited := d
	for _, written := range slices.Sorted(maps.Keys(values)) {
		name, file, err := Locate(written)
		switch {
		case err != nil:
		case file != d.file:
			err = invalid("%s belongs in %s, not in %s", name, file, d.file)
		case values[written] == nil:
			edited = edited.withHashComments(edited.assignments(name)).without(name)
		default:
			edited, err = edited.withHashComments(edited.assignments(name)).with(name, *values[written])
		}
		if err != nil {
			return d, err
		}
	}
	return edited, nil
}

func (d Document) splice(start, end int, text string) Document {
	return newDocument(d.file, d.set, d.text[:start]+text+d.text[end:])
}

func (d Document) with(name, value string) (Document, error) {
	key, _ := lookUp(name)
	if strings.ContainsFunc(value, unicode.IsControl) {
		return d, invalid("%s cannot hold a line break or another control character", name)
	}
	if problem := d.judge(key, statement{value: value, start: -1, semicolon: -1}, false); problem.Kind != "" && problem.Kind != protocol.ProblemNotASCII {
		return d, refusal(problem, "%s. Nothing was saved", problem.Message)
	}
	var edited Document
	switch found := d.assignments(name); {
	case len(found) == 0:
		edited = d.insert(name, quote(value))
	case found[0].value == value:
		edited = d
	default:
		edited = d.splice(found[0].valueStart, found[0].end, quote(value))
	}
	if now := edited.Setting(name); now.Value == nil || *now.Written != value || !sameBesides(name, d, edited) {
		return d, d.unreachable(name)
	}
	return edited, nil
}

// sameBesides reports whether two documents set all keys but one alike. A backslash at the very end
// of a file would make an added line part of the value before it.
func sameBesides(name string, one, other Document) bool {
	rest := func(d Document) (pairs []string) {
		for _, s := range d.statements {
			if key, known := d.known(s); s.kind == assignment && (!known || key.name != name) {
				pairs = append(pairs, s.key()+"="+s.value)
			}
		}
		return pairs
	}
	return slices.Equal(rest(one), rest(other))
}

func (d Document) unreachable(name string) error {
	for _, problem := range d.Problems() {
		if problem.Kind == protocol.ProblemEncoding || problem.Kind == protocol.ProblemSemicolon || problem.Kind == protocol.ProblemSyntax {
			return refusal(problem, "WSL would not read %s, because of line %d: %s. Mend that first", name, problem.Line, problem.Message)
		}
	}
	return failure.Because("lastBackslash", nil,
		invalid("WSL would not read %s, because the last line of %s ends in a backslash. Remove that first", name, d.file))
}

// quote writes a value so that WSL reads it back.
func quote(value string) string {
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value)
	if strings.Contains(value, "#") || strings.Contains(value, " ;") || strings.HasPrefix(value, ";") || strings.Trim(value, " ") != value {
		return `"` + escaped + `"`
	}
	return escaped
}

// insert adds a line at the end of a key's section, and the section if there is none.
func (d Document) insert(key, written string) Document {
	section, name, _ := strings.Cut(key, ".")
	eol, line, at := d.lineEnd(), name+"="+written, len(d.text)
	first := slices.IndexFunc(d.statements, func(s statement) bool { return s.kind == header && strings.EqualFold(s.section, section) })
	if first >= 0 {
		last := first
		for last+1 < len(d.statements) && d.statements[last+1].kind == assignment {
			last++
		}
		at = d.endOfLine(d.statements[last].end)
	} else if line = "[" + section + "]" + eol + line; strings.TrimSpace(d.text) != "" && !strings.HasSuffix(d.text, eol+eol) {
		line = eol + line
	}
	if at > 0 && d.text[at-1] != '\n' {
		return d.splice(at, at, eol+line)
	}
	return d.splice(at, at, line+eol)
}

// without removes every assignment, or a later one would take over. A comment on its line stays.
func (d Document) without(name string) Document {
	var text strings.Builder
	copied := 0
	for _, s := range d.assignments(name) {
		start, end := s.start, s.end
		lineStart, lineEnd := strings.LastIndexByte(d.text[:start], '\n')+1, d.endOfLine(end)
		if strings.TrimSpace(d.text[lineStart:start]+d.text[end:lineEnd]) == "" {
			start, end = lineStart, lineEnd
		}
		text.WriteString(d.text[copied:start])
		copied = end
	}
	return d.splice(0, copied, text.String())
}

// endOfLine gives the offset after the first line feed from an offset on, or else the text's end.
func (d Document) endOfLine(from int) int {
	if length := strings.IndexByte(d.text[from:], '\n'); length >= 0 {
		return from + length + 1
	}
	return len(d.text)
}

// lineEnd is how new lines end: as the first one does.
func (d Document) lineEnd() string {
	if strings.HasSuffix(d.text[:d.endOfLine(0)], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// Rewrite takes an edited Text. Lines that are the same keep their bytes, and the file keeps its
// encoding unless WSL cannot read that.
func (d Document) Rewrite(text string) (Document, error) {
	old := slices.Collect(strings.Lines(d.text))
	typed := slices.Collect(strings.Lines(shown(strings.TrimPrefix(text, "\uFEFF"))))
	var rewritten strings.Builder
	copied := 0
	for _, change := range lcs.DiffLines(slices.Collect(strings.Lines(d.Text())), typed) {
		rewritten.WriteString(strings.Join(old[copied:change.Start], ""))
		rewritten.WriteString(strings.ReplaceAll(strings.Join(typed[change.ReplStart:change.ReplEnd], ""), "\n", d.lineEnd()))
		copied = change.End
	}
	rewritten.WriteString(strings.Join(old[copied:], ""))
	edited := d.readable(rewritten.String())
	return edited, refuseNewFaults(d, edited)
}

func (d Document) readable(text string) Document {
	if d.markIsReadable() {
		return newDocument(d.file, d.set, text)
	}
	return newDocument(d.file, charset.UTF8, text)
}

// Diff shows what an edit changes, in the unified form. A mark that is dropped shows as <BOM>.
func Diff(before, after Document) string {
	old := before.Text()
	if before.set.BOM != after.set.BOM {
		old = "<BOM>" + old
	}
	return udiff.Unified(string(before.file), string(after.file), old, after.Text())
}
