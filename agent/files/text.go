package files

import (
	"bytes"
	"unicode/utf8"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// binaryProbeBytes is how far into a file a NUL makes it binary for a read.
const binaryProbeBytes = 8192

var (
	bom  = []byte("\uFEFF")
	lf   = []byte("\n")
	crlf = []byte("\r\n")
)

func isText(content []byte) bool {
	return bytes.IndexByte(content, 0) < 0 && utf8.Valid(content)
}

// withLF gives text with LF line ends. It may be text itself.
func withLF(text []byte) []byte {
	if !bytes.Contains(text, crlf) {
		return text
	}
	return bytes.ReplaceAll(text, crlf, lf)
}

// diffSides gives a mutation's two contents as diffs want them. A nil content gives nil.
func diffSides(before, after []byte) (beforeText, afterText *string) {
	if len(before) >= protocol.MaxDiffBytes || len(after) >= protocol.MaxDiffBytes {
		return nil, nil
	}
	side := func(content []byte) *string {
		if content == nil || !isText(content) {
			return nil
		}
		return new(string(withLF(bytes.TrimPrefix(content, bom))))
	}
	return side(before), side(after)
}
