// Package lines finds any line of a large text without reading all that comes before it again.
package lines

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"sort"
	"sync"
	"unicode/utf8"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/agent/clip"
	"github.com/gangway-wsl/gangway/agent/ops"
)

// stretchBytes is how much is read at a time, and so how far before a page its reading may start.
const stretchBytes = 64 << 10

var stretches = sync.Pool{New: func() any { return new([stretchBytes + utf8.UTFMax]byte) }}

var lf, crlf = []byte("\n"), []byte("\r\n")

// Index is what one pass over a file finds out. With it, any page can be read by itself.
type Index struct {
	Size     int64
	Sum      uint64
	IsUTF8   bool
	Lines    int
	LineEnds ops.LineEnds

	units  charset.Charset
	before []int // how many line ends precede each stretch
}

// Of passes over content. The charset matters only where it is UTF-16: in all others, a line
// end is the same bytes, and they are part of nothing else.
func Of(ctx context.Context, file io.ReaderAt, units charset.Charset) (*Index, error) {
	content := io.NewSectionReader(file, 0, math.MaxInt64)
	buffer := stretches.Get().(*[stretchBytes + utf8.UTFMax]byte)
	defer stretches.Put(buffer)
	found := &Index{IsUTF8: true, units: units}
	var sum Summer
	ends, withCR, carried, last := 0, 0, 0, byte('\n')
	for more := true; more; {
		n, err := io.ReadFull(content, buffer[carried:carried+stretchBytes])
		if more = err == nil; !more && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		text := buffer[carried : carried+n]
		_, _ = sum.Write(text)
		if found.Size == 0 {
			text = bytes.TrimPrefix(text, []byte(units.BOM))
		}
		if units.IsUTF16() {
			text = units.Decode(text)
		}
		found.Size, found.before = found.Size+int64(n), append(found.before, ends)
		if len(text) > 0 {
			if last == '\r' && text[0] == '\n' {
				withCR++
			}
			ends, withCR, last = ends+bytes.Count(text, lf), withCR+bytes.Count(text, crlf), text[len(text)-1]
		}
		whole := carried + n
		if more {
			whole = clip.WholeRunes(buffer[:whole])
		}
		found.IsUTF8 = found.IsUTF8 && utf8.Valid(buffer[:whole])
		carried = copy(buffer[:], buffer[whole:carried+n])
	}
	found.Sum, found.Lines, found.LineEnds = sum.Sum(), ends, endsOf(ends, withCR)
	if last != '\n' {
		found.Lines++
	}
	return found, nil
}

// Before gives an offset that is not past the start of a line, and how many lines end before it.
func (x *Index) Before(line int) (offset int64, ended int) {
	stretch := max(0, sort.SearchInts(x.before, line-1)-1)
	return int64(stretch) * stretchBytes, x.before[stretch]
}

// Start gives the offset of a line's first byte, or the file's size if it has no such line.
func (x *Index) Start(file io.ReaderAt, line int) (int64, error) {
	if line > x.Lines {
		return x.Size, nil
	}
	if line <= 1 {
		return int64(len(x.units.BOM)), nil
	}
	offset, ended := x.Before(line)
	stretch := make([]byte, stretchBytes)
	n, err := file.ReadAt(stretch, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	end := x.units.LineFeed()
	at := 0
	for ; ended < line-1 && at+len(end) <= n; at += len(end) {
		if string(stretch[at:at+len(end)]) == end {
			ended++
		}
	}
	return offset + int64(at), nil
}

// EndsIn says how the lines of a UTF-8 text end.
func EndsIn(text []byte) ops.LineEnds { return endsOf(bytes.Count(text, lf), bytes.Count(text, crlf)) }

func endsOf(all, withCR int) ops.LineEnds {
	switch {
	case all == 0:
		return ""
	case withCR == 0:
		return ops.LF
	case withCR == all:
		return ops.CRLF
	}
	return ops.Mixed
}
