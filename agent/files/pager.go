package files

import (
	"bytes"
	"unicode/utf8"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	maxLineRunes = 2000
	// maxLineBytes has room for one character more than is shown, and a CR.
	maxLineBytes = (maxLineRunes+1)*utf8.UTFMax + 1
)

// pager counts the lines written to it, and keeps the start of those on one page.
type pager struct {
	first, limit int

	lines   []protocol.Line
	ended   int
	begun   bool
	current []byte
}

func (p *pager) Write(text []byte) (int, error) {
	size := len(text)
	for len(text) > 0 {
		if len(p.lines) == p.limit {
			p.ended += bytes.Count(text, lf)
			p.begun = text[len(text)-1] != '\n'
			break
		}
		line, rest, complete := bytes.Cut(text, lf)
		if p.ended+1 >= p.first {
			p.current = append(p.current, line[:min(len(line), maxLineBytes-len(p.current))]...)
		}
		if p.begun = true; complete {
			p.current = bytes.TrimSuffix(p.current, []byte("\r"))
			p.endLine()
		}
		text = rest
	}
	return size, nil
}

// finish takes the end of the text, whose last line need not have a line end.
func (p *pager) finish(text []byte) {
	_, _ = p.Write(text)
	if p.begun {
		p.endLine()
	}
}

func (p *pager) endLine() {
	p.ended++
	if p.ended >= p.first && len(p.lines) < p.limit {
		shown := len(p.current)
		if shown > maxLineRunes {
			shown = 0
			for runes := 0; runes < maxLineRunes && shown < len(p.current); runes++ {
				_, width := utf8.DecodeRune(p.current[shown:])
				shown += width
			}
		}
		p.lines = append(p.lines, protocol.Line{Number: p.ended, Text: string(p.current[:shown]), Truncated: shown < len(p.current)})
	}
	p.current, p.begun = p.current[:0], false
}
