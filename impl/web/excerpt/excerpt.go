// Package excerpt cuts a text file of any size into the pages that the viewer shows. It reads only
// the page, and a line that is longer than a page goes on in the next.
package excerpt

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/gangway-wsl/gangway/agent/charset"
)

// File is a file's bytes, and the index of its lines.
type File interface {
	// Read gives at most length bytes, and fewer only at the file's end.
	Read(offset, length int64) ([]byte, error)
	// Find gives where a line starts, or for one past the last the file's end, and how many lines there are.
	Find(line int) (offset int64, total int, err error)
}

// Position is a place in a file: so many bytes into a line, which counts from 1.
type Position struct {
	Line int
	Skip int64
}

// Start is where every file starts.
var Start = Position{Line: 1}

// Excerpt is one page.
type Excerpt struct {
	Raw   []byte
	From  Position
	Last  int       // the line that it ends in
	Next  *Position // nil on the last page
	Total int       // the file's lines; 0 where they were not counted
}

// Pager cuts one file.
type Pager struct {
	File     File
	Charset  charset.Charset
	MaxBytes int64
	MaxLines int
}

// leadIn is how many lines are shown before one that is asked for.
const leadIn = 100

// From gives the page that starts at a position, or the last page if the file ends before that.
func (p Pager) From(from Position) (Excerpt, error) {
	// The first page needs no index, so it opens at once however large the file is.
	page, offset := Excerpt{From: from}, int64(len(p.Charset.BOM))
	if from != Start {
		var err error
		if offset, page.Total, err = p.File.Find(from.Line); err != nil {
			return page, err
		}
		if from.Line > page.Total {
			return p.End()
		}
	}
	raw, err := p.File.Read(offset+from.Skip, p.room()+1)
	if err != nil {
		return page, err
	}
	page.Raw = raw[:min(int64(len(raw)), p.room())]
	switch ends := p.lineEnds(page.Raw); {
	case len(ends) >= p.MaxLines:
		page.Raw = raw[:ends[p.MaxLines-1]]
	case len(raw) == len(page.Raw):
	case len(ends) > 0 && p.isShort(len(page.Raw)-ends[len(ends)-1]):
		page.Raw = raw[:ends[len(ends)-1]]
	default:
		page.Raw = p.wholeCharacters(page.Raw)
	}
	ends := p.lineEnds(page.Raw)
	next := Position{from.Line, from.Skip + int64(len(page.Raw))}
	if len(ends) > 0 {
		next = Position{from.Line + len(ends), int64(len(page.Raw) - ends[len(ends)-1])}
	}
	if page.Last = next.lineBefore(); len(page.Raw) < len(raw) {
		page.Next = &next
	} else {
		page.Total = page.Last
	}
	return page, nil
}

// lineBefore gives the line of the byte before a position.
func (at Position) lineBefore() int {
	if at.Skip > 0 {
		return at.Line
	}
	return at.Line - 1
}

// Around gives a page on which a line starts, with some of the lines before it if they fit.
func (p Pager) Around(line int) (page Excerpt, err error) {
	for _, first := range slices.Compact([]int{1, max(1, line-leadIn), line}) {
		if first == 1 && line > p.MaxLines {
			continue
		}
		if page, err = p.From(Position{Line: first}); err != nil || page.Next == nil || page.Last > line {
			break
		}
	}
	if err == nil && page.Next == nil && page.Last < line {
		return p.End()
	}
	return page, err
}

// End gives the last page.
func (p Pager) End() (Excerpt, error) {
	size, total, err := p.File.Find(math.MaxInt32)
	if err != nil {
		return Excerpt{}, err
	}
	return p.upTo(size, Excerpt{Last: total, Total: total})
}

// Before gives the page that ends at a position, or the first page if that reaches so far.
func (p Pager) Before(next Position) (Excerpt, error) {
	offset, total, err := p.File.Find(next.Line)
	switch {
	case err != nil:
		return Excerpt{}, err
	case next.Line > total:
		return p.End()
	}
	page, err := p.upTo(offset+next.Skip, Excerpt{Last: next.lineBefore(), Next: &next, Total: total})
	if err == nil && page.From == Start {
		return p.From(Start)
	}
	return page, err
}

// upTo fills in a page of which only the end is known.
func (p Pager) upTo(end int64, page Excerpt) (_ Excerpt, err error) {
	first := int64(len(p.Charset.BOM))
	offset := max(first, end-p.room())
	if page.Raw, err = p.File.Read(offset, max(0, end-offset)); err != nil {
		return page, err
	}
	// The page's own last line end starts no line on it.
	starts := slices.DeleteFunc(p.lineEnds(page.Raw), func(at int) bool { return at == len(page.Raw) })
	switch {
	case len(starts) >= p.MaxLines:
		page.Raw, page.From.Line = page.Raw[starts[len(starts)-p.MaxLines]:], page.Last-p.MaxLines+1
	case offset == first:
		page.From = Start
	case len(starts) > 0 && p.isShort(starts[0]):
		page.Raw, page.From.Line = page.Raw[starts[0]:], page.Last-len(starts)+1
	default:
		partial := p.partialCharacter(page.Raw)
		page.Raw, page.From.Line = page.Raw[partial:], page.Last-len(starts)
		lineStart, _, err := p.File.Find(page.From.Line)
		page.From.Skip = offset + int64(partial) - lineStart
		return page, err
	}
	return page, nil
}

// room is the most bytes of a page. It holds at least one character, and in UTF-16 no half of a unit.
func (p Pager) room() int64 {
	if p.Charset.IsUTF16() {
		return max(p.MaxBytes, utf8.UTFMax) &^ 1
	}
	return max(p.MaxBytes, utf8.UTFMax)
}

// isShort reports whether a page can spare so many bytes, to start or end with a whole line.
func (p Pager) isShort(length int) bool { return int64(length) <= p.room()/4 }

// lineEnds gives the offset after each line end.
func (p Pager) lineEnds(raw []byte) (ends []int) {
	end := p.Charset.LineFeed()
	for at := len(end); at <= len(raw); at += len(end) {
		if string(raw[at-len(end):at]) == end {
			ends = append(ends, at)
		}
	}
	return ends
}

// wholeCharacters takes the first bytes of a character off the end of raw.
func (p Pager) wholeCharacters(raw []byte) []byte {
	for end := len(raw); end > max(0, len(raw)-utf8.UTFMax); end-- {
		if last, _ := utf8.DecodeLastRune(p.Charset.Decode(raw[:end])); last != utf8.RuneError {
			return raw[:end]
		}
	}
	return raw
}

// partialCharacter gives how many bytes at the start of raw may belong to a character before it.
func (p Pager) partialCharacter(raw []byte) int {
	switch {
	case p.Charset.IsUTF16():
		if bytes.HasPrefix(p.Charset.Decode(raw[:min(len(raw), utf8.UTFMax)]), []byte("\uFFFD")) {
			return min(len(raw), 2)
		}
		return 0
	case p.Charset.IsUTF8():
		return max(0, slices.IndexFunc(raw[:min(len(raw), utf8.UTFMax)], utf8.RuneStart))
	}
	// A legacy encoding's second bytes look like first ones, but none is below the digits.
	return max(0, slices.IndexFunc(raw[:len(raw)/4], func(b byte) bool { return b < '0' }))
}
