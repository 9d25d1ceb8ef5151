package ops

import (
	"iter"
	"strings"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// The operations on parts of the file at Address.Path, and on its text.
var (
	ReadRange = wire.Reading[RangeRequest, RangeReply]("range")
	ReadLines = wire.Reading[LinesRequest, LinesReply]("lines").Brief()
	// FindLine takes the number of a line.
	FindLine = wire.Reading[int, LinePlace]("find-line")
	Edit     = wire.Changing[EditRequest, Mutation]("edit").Brief()
	Store    = wire.Changing[StoreRequest, Mutation]("store").Brief()
)

// RangeRequest asks for at most Length bytes from Offset. A negative Offset counts from the end.
type RangeRequest struct{ Offset, Length int64 }

// RangeReply is a stretch of a file.
type RangeReply struct {
	Bytes   []byte
	Offset  int64  // where Bytes starts
	Size    int64  // of the file
	Start   []byte // the file's first few bytes, which hold any BOM
	Version string
}

// LinePlace is where a line starts. For one past the last, that is the file's end.
type LinePlace struct {
	Offset  int64
	Total   int  // the file's lines
	IsUTF8  bool // all of the file is
	Version string
}

// Decoding says how a file's bytes are taken as text. Its zero value takes only valid UTF-8, as DSH does.
type Decoding struct {
	_ struct{} `cbor:",toarray"`
	// Any takes UTF-16 that has a BOM, the encodings named here, and UTF-8 with stray bytes.
	Any      bool
	Encoding string // of a file that has no BOM
	Legacy   string // of a file that has no BOM and is not UTF-8, when Encoding is empty
}

// Form is how a file holds its text.
type Form struct {
	_        struct{} `cbor:",toarray"`
	Encoding string
	BOM      bool
	Strays   bool // it has bytes that its encoding does not explain
	LineEnds LineEnds
}

// LineEnds is how the lines of a text end. It is empty if none does.
type LineEnds string

// The kinds of line end.
const (
	LF    LineEnds = "lf"
	CRLF  LineEnds = "crlf"
	Mixed LineEnds = "mixed"
)

// Sight is one state of a file. Two with the same Sum have the same content, whatever their versions.
type Sight struct {
	_       struct{} `cbor:",toarray"`
	Version string
	Sum     uint64 // 0 if the file was not read whole
}

// LinesRequest asks for Limit lines, from the one numbered Offset, or with Tail for the last Limit.
type LinesRequest struct {
	_             struct{} `cbor:",toarray"`
	Offset, Limit int
	Tail          bool
	MaxBytes      int // of the page's text; 0 for any
	Decoding      Decoding
}

// LinesReply is a page of lines. In the tail of a file that is too large to count, Total is 0 and
// the last line has the number -1.
type LinesReply struct {
	_        struct{} `cbor:",toarray"`
	Text     string   // each line, and an LF
	First    int
	Cut      []int // the lines that go on past their text
	Total    int
	Form     Form
	Sight    Sight
	RealPath string
}

// Lines takes the page apart.
func (r LinesReply) Lines() iter.Seq[protocol.Line] {
	return func(yield func(protocol.Line) bool) {
		number, cut := r.First, r.Cut
		for text := range strings.Lines(r.Text) {
			line := protocol.Line{Number: number, Text: strings.TrimSuffix(text, "\n"), Truncated: len(cut) > 0 && cut[0] == number}
			if number++; line.Truncated {
				cut = cut[1:]
			}
			if !yield(line) {
				return
			}
		}
	}
}

// Basis is what a conversation knows of the file that it changes.
type Basis struct {
	_ struct{} `cbor:",toarray"`
	// RealPath is the file that Seen is about. If the path leads to another that exists, nothing is
	// done, and the reply says which. It is empty for a caller that remembers nothing.
	RealPath string
	Seen     Sight // zero if the file has not been seen
	Absent   bool  // it was seen not to exist
}

// EditRequest replaces literal text.
type EditRequest struct {
	_        struct{} `cbor:",toarray"`
	Old, New string
	All      bool
	Version  string
	Diff     bool
	Decoding Decoding
	Basis    Basis
}

// StoreRequest replaces a file's text with Start followed by the call's input, Size bytes in all.
// The file keeps its Form, but for what the request names.
type StoreRequest struct {
	_        struct{} `cbor:",toarray"`
	Start    []byte
	Size     int64
	Decoding Decoding
	LineEnds LineEnds
	Basis    Basis
}

// Mutation reports a write or an edit.
type Mutation struct {
	_             struct{} `cbor:",toarray"`
	Created       bool
	Sight         Sight
	Before, After *string
	RealPath      string
	Elsewhere     bool // nothing was done: see Basis.RealPath
	Unseen        bool // the file has changes that the Basis does not know, and the edit kept them
	Replaced      int  // how many places an edit changed
	Line          int  // the first of them
	Notes         []protocol.Note
}
